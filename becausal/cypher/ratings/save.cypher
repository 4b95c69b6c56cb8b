UNWIND $rows AS row
MATCH (subject:Answer|WorldModel|Dossier|Document|Decision {id: row.subject})
MERGE (rating:Rating {id: row.rating.id})
SET rating = row.rating
MERGE (rating)-[:RATES]->(subject)
