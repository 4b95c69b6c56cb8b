// The index yields its matches best first and lazily, so the filter applies before the limit.
CALL db.index.fulltext.queryNodes('passage_words', $words) YIELD node, score
MATCH (version:CurrentVersion)-[:CONTAINS]->(node)
WHERE ($version IS NULL OR version.id = $version)
  AND ($since IS NULL OR version.date >= $since) AND ($until IS NULL OR version.date <= $until)
  AND ($source IS NULL OR EXISTS { (:Source {name: $source})-[:CONTAINS]->(:Document)-[:HAS_VERSION]->(version) })
WITH node AS passage, score LIMIT $limit
MATCH (source:Source)-[:CONTAINS]->(document:Document)-[:HAS_VERSION]->(version:CurrentVersion)-[:CONTAINS]->(passage)
WITH elementId(passage) AS node, score,
     passage {.id, .text, .start, .end, .page, .section, source: source.name, document: document.name,
              version: version.hash, version_id: version.id, title: version.title, date: toString(version.date),
              independent_source: document.independent_source, parts: COUNT { (version)-[:CONTAINS]->() }} AS found
RETURN collect([node, score, found]) AS passages
