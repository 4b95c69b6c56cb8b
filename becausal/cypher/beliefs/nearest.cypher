MATCH (belief:Belief)
// Neo4j maps a cosine onto 0 to 1.
WITH belief, 2 * vector.similarity.cosine(belief.embedding, $vector) - 1 AS cosine
WHERE cosine >= $least OR toLower(belief.lever) IN $levers
RETURN belief.id AS id ORDER BY cosine DESC, belief.id LIMIT $top
