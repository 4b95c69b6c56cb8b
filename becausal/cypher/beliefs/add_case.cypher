MATCH (belief:Belief {id: $id}), (record:AccuracyRecord {id: $record})-[:RATES]->(prediction)
MATCH (reassessment:Reassessment)-[:FOUND]->(record)
// This takes the belief's lock, so that two cases at once are both counted.
SET belief.confidence = belief.confidence
WITH belief, record, prediction, reassessment
// One implementation is one case, however often it is reassessed.
OPTIONAL MATCH (belief)-[earlier:SUPPORTED_BY|CONTRADICTED_BY]->(:AccuracyRecord)-[:RATES]->(prediction)
DELETE earlier
WITH DISTINCT belief, record, reassessment
MERGE (belief)-[:DERIVED_FROM]->(reassessment)
FOREACH (_ IN CASE WHEN $supports THEN [1] END | CREATE (belief)-[:SUPPORTED_BY {weight: $weight}]->(record))
FOREACH (_ IN CASE WHEN NOT $supports THEN [1] END | CREATE (belief)-[:CONTRADICTED_BY {weight: $weight}]->(record))
