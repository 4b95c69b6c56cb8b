MATCH (subject:Metric|Implementation|Engagement {id: $about})
MERGE (observation:Observation {id: $observation.id})
WITH subject, observation, observation.text IS NULL AS is_new
SET observation:Sealed, observation = $observation
MERGE (observation)-[:ABOUT]->(subject)
RETURN is_new
