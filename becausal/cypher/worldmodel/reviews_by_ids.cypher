UNWIND $ids AS id
MATCH (review:Review {id: id})-[:REVIEWS]->(model:WorldModel)
RETURN review {.*, version: model.id, quotes: [(review)-[:RULED_ON]->(evidence) | evidence.id]} AS review
