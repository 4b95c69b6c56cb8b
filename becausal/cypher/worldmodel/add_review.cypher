MATCH (domain:Domain)-[:HAS_VERSION]->(model:WorldModel {id: $version})
SET domain.reviews = domain.reviews + 1
CREATE (review:Review:Sealed)-[:REVIEWS]->(model)
SET review = $review, review.position = domain.reviews
WITH review
UNWIND $quotes AS id
MATCH (evidence:Evidence {id: id})
CREATE (review)-[:RULED_ON]->(evidence)
