MATCH (model:WorldModel {id: $version})
FOREACH (row IN $identities | CREATE (model)-[:INCLUDES]->(part:Identity) SET part = row)
FOREACH (row IN $constraints | CREATE (model)-[:INCLUDES]->(part:ScopeConstraint) SET part = row)
FOREACH (row IN $omissions | CREATE (model)-[:INCLUDES]->(part:Omission) SET part = row)
