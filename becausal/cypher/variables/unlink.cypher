UNWIND $links AS row
MATCH (:Variable {id: row.subject})-[link {origin: row.origin}]->(:Variable {id: row.target})
WHERE type(link) = row.type
DELETE link
