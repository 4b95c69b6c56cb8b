// Exact, so that no filter is too narrow to fill the list.
MATCH (version:CurrentVersion)
WHERE ($version IS NULL OR version.id = $version)
  AND ($since IS NULL OR version.date >= $since) AND ($until IS NULL OR version.date <= $until)
  AND ($source IS NULL OR EXISTS { (:Source {name: $source})-[:CONTAINS]->(:Document)-[:HAS_VERSION]->(version) })
MATCH (version)-[:CONTAINS]->(passage:CurrentPassage)
RETURN elementId(passage) AS node ORDER BY vector.similarity.cosine(passage.embedding, $vector) DESC LIMIT $limit
