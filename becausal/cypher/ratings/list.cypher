MATCH (rating:Rating {kind: $kind})-[:RATES]->(subject)
WITH rating, subject ORDER BY rating.rated_at DESC LIMIT $limit
RETURN rating {.*, subject: subject.id} AS rating
