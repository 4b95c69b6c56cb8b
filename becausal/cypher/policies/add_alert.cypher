MATCH (policy:Policy {id: $policy})
CREATE (alert:PolicyAlert)-[:ABOUT]->(policy)
SET alert = $alert
WITH alert
UNWIND $decisions AS id
MATCH (decision:Decision {id: id})
CREATE (alert)-[:TRIGGERED_BY]->(decision)
