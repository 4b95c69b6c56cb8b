MATCH (belief:Belief)
RETURN belief.id AS id ORDER BY belief.confidence DESC, belief.id SKIP $skip LIMIT $limit
