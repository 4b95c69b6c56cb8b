MATCH (prediction:Prediction {id: $prediction})-[:MADE_BY]->(source)
CREATE (prediction)<-[:RATES]-(record:AccuracyRecord:Sealed)-[:EVALUATES_ACCURACY_OF]->(source)
SET record = $record
WITH record, prediction
MATCH (prediction)-[:USED]->(edge)
FOREACH (_ IN CASE WHEN $agrees THEN [1] END | CREATE (record)-[:CONFIRMS]->(edge))
FOREACH (_ IN CASE WHEN NOT $agrees THEN [1] END | CREATE (record)-[:CHALLENGES]->(edge))
