UNWIND $links AS row
MATCH (subject:Variable {id: row.subject}), (target:Variable {id: row.target})
CREATE (subject)-[link:$(row.type) {origin: row.origin, by: $by, at: $at}]->(target)
SET link.polarity = CASE row.type WHEN 'NARROWER_THAN' THEN row.polarity END
