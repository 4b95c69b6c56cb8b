MATCH (model:WorldModel {id: $version})
SET model += $changes
WITH model
MATCH (model)-[:INCLUDES]->(part)
OPTIONAL MATCH (part)-[:CHECKED_BY]->(check)
DETACH DELETE part, check
