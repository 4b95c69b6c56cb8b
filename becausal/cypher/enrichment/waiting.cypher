MATCH (decision:Decision)
WHERE decision.decided_at >= $since AND NOT decision.automatic
  AND ($types IS NULL OR decision.type IN $types OR (decision.is_exception AND 'exception' IN $types))
  AND NOT EXISTS { (decision)-[:IMPORTED_FROM]->() }
  AND NOT EXISTS {
    MATCH (tried:Enrichment)-[:COMMENTS_ON]->(decision)
    WHERE tried.state = 'done' OR tried.attempts >= $most_attempts OR tried.tried_at > $rested
  }
RETURN decision.id AS id ORDER BY decision.decided_at LIMIT $limit
