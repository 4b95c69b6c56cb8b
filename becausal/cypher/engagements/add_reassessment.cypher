MATCH (implementation:Implementation {id: $id})
CREATE (reassessment:Reassessment:Sealed)-[:ASSESSES]->(implementation)
SET reassessment = $reassessment
WITH reassessment
UNWIND range(0, size($records) - 1) AS position
MATCH (record:AccuracyRecord {id: $records[position]})
CREATE (reassessment)-[:FOUND {position: position}]->(record)
