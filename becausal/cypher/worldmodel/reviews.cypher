MATCH (:Domain {id: $domain})-[:HAS_VERSION]->(model:WorldModel)<-[:REVIEWS]-(review:Review)
WHERE $undone OR model.undone IS NULL
RETURN review {.*, version: model.id, quotes: [(review)-[:RULED_ON]->(evidence) | evidence.id]} AS review
ORDER BY review.position
