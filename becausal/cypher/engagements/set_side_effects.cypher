MATCH (hypothesis:Hypothesis {id: $hypothesis})
OPTIONAL MATCH (hypothesis)-[earlier:CAUSED_SIDE_EFFECT]->(outcome) WHERE outcome.id IN $judged
DELETE earlier
WITH DISTINCT hypothesis
UNWIND $rows AS row
MATCH (outcome:Outcome {id: row.outcome})
CREATE (hypothesis)-[link:CAUSED_SIDE_EFFECT]->(outcome)
SET link = row.properties
