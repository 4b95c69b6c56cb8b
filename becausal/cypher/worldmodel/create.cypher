MATCH (domain:Domain {id: $domain})
SET domain.versions = $model.number
CREATE (domain)-[:HAS_VERSION]->(model:WorldModel)
SET model = $model
WITH model
MATCH (earlier:WorldModel {id: $based_on})
CREATE (model)-[:BASED_ON]->(earlier)
