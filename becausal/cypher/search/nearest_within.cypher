CALL db.index.vector.queryNodes('passage_meaning', $reach, $vector) YIELD node
MATCH (version:CurrentVersion)-[:CONTAINS]->(node)
WHERE ($version IS NULL OR version.id = $version)
  AND ($since IS NULL OR version.date >= $since) AND ($until IS NULL OR version.date <= $until)
  AND ($source IS NULL OR EXISTS { (:Source {name: $source})-[:CONTAINS]->(:Document)-[:HAS_VERSION]->(version) })
RETURN elementId(node) AS node LIMIT $limit
