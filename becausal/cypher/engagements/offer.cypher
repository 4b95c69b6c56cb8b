MATCH (engagement:Engagement {id: $id})
OPTIONAL MATCH (engagement)-[earlier:OFFERS]->()
DELETE earlier
WITH DISTINCT engagement
MATCH (hypothesis:Hypothesis {id: $hypothesis})
CREATE (engagement)-[:OFFERS]->(hypothesis)
