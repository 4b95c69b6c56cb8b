CALL db.index.fulltext.queryNodes('passage_words', $words, {limit: $limit}) YIELD node AS passage, score
MATCH (source:Source)-[:CONTAINS]->(document:Document)-[:HAS_VERSION]->(version:CurrentVersion)-[:CONTAINS]->(passage)
WITH elementId(passage) AS node, score,
     passage {.id, .text, .start, .end, .page, .section, source: source.name, document: document.name,
              version: version.hash, version_id: version.id, title: version.title, date: toString(version.date),
              independent_source: document.independent_source, parts: COUNT { (version)-[:CONTAINS]->() }} AS found
RETURN collect([node, score, found]) AS passages
