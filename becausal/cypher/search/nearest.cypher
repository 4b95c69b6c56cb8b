// All that is left to do once the query is embedded, in one call: the nearest passages and those that the keywords
// found, each with its exact cosine, and the ones that the caller does not have yet in full.
CALL () {
  CALL db.index.vector.queryNodes('passage_meaning', $limit, $vector) YIELD node RETURN node AS passage
  UNION
  UNWIND $also AS node
  MATCH (passage:CurrentPassage) WHERE elementId(passage) = node RETURN passage
}
WITH passage, elementId(passage) AS node, 2 * vector.similarity.cosine(passage.embedding, $vector) - 1 AS similarity
OPTIONAL CALL (passage, node) {
  WITH passage WHERE NOT node IN $also
  MATCH (source:Source)-[:CONTAINS]->(document:Document)-[:HAS_VERSION]->(version:CurrentVersion)-[:CONTAINS]->(passage)
  RETURN passage {.id, .text, .start, .end, .page, .section, source: source.name, document: document.name,
                  version: version.hash, version_id: version.id, title: version.title, date: toString(version.date),
                  independent_source: document.independent_source, parts: COUNT { (version)-[:CONTAINS]->() }} AS found
}
RETURN collect([node, similarity, found]) AS neighbours
