MATCH (owner:Dossier|Report {id: $owner})
UNWIND $statements AS row
CREATE (owner)-[:STATES]->(statement:Statement)
SET statement = row.statement
FOREACH (_ IN CASE WHEN owner:Report THEN [1] ELSE [] END | SET statement:Sealed)
WITH statement, row
UNWIND range(1, size(row.findings)) AS number
MATCH (finding:Finding {id: row.findings[number - 1]})
CREATE (statement)-[:CITES {number: number}]->(finding)
