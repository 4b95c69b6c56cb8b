MATCH (engagement:Engagement {id: $id}), (decision:Decision {id: $decision}), (hypothesis:Hypothesis {id: $hypothesis})
CREATE (engagement)-[:LED_TO]->(implementation:Implementation:Sealed)-[:TRACKS]->(decision)
CREATE (decision)-[:IMPLEMENTS]->(hypothesis)
SET implementation = $implementation, engagement.status = 'tracking'
WITH implementation
UNWIND range(0, size($predictions) - 1) AS position
MATCH (prediction:Prediction {id: $predictions[position]})
CREATE (implementation)-[:FROZE {position: position}]->(prediction)
