// Only citations made before $before count, so a search as of a past date knows nothing later.
UNWIND $nodes AS node
MATCH (d)-[:CONTAINS]->(passage) WHERE elementId(d) = node
WITH node, d, passage.position AS position, 2 * vector.similarity.cosine(passage.embedding, $vector) - 1 AS cosine
WITH node, d, max(cosine) AS similarity, max(CASE position WHEN 0 THEN cosine END) AS opening
RETURN collect([
  node, d.id, d.key, d.decided_at.epochSeconds, similarity, opening,
  COLLECT {
    MATCH (d)<-[:CITES|FOLLOWED|SUPERSEDES]-(citer) WHERE citer.decided_at < $before
    RETURN [citer.id, citer.decided_at.epochSeconds] LIMIT $most_citers
  },
  CASE WHEN $entities = [] THEN [] ELSE [(d)-[:ABOUT]->(e) WHERE e.id IN $entities | e.name] END,
  coalesce(d.policy = $policy, false)
]) AS rows
