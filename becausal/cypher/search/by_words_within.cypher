// The index yields its matches best first and lazily, so the filter applies before the limit.
CALL db.index.fulltext.queryNodes('passage_words', $words) YIELD node, score
MATCH (version:CurrentVersion)-[:CONTAINS]->(node)
WHERE ($version IS NULL OR version.id = $version)
  AND ($since IS NULL OR version.date >= $since) AND ($until IS NULL OR version.date <= $until)
  AND ($source IS NULL OR EXISTS { (:Source {name: $source})-[:CONTAINS]->(:Document)-[:HAS_VERSION]->(version) })
WITH node, score LIMIT $limit
RETURN collect(elementId(node)) AS nodes, collect(score) AS scores
