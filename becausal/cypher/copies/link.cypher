// The later of two copies points at the earlier.
UNWIND $pairs AS pair
CALL (pair) {
  UNWIND pair AS id
  MATCH (document:Document {id: id})-[:HAS_VERSION]->(version:DocumentVersion)
  WITH document, min(version.date) AS date ORDER BY date, size(document.name), document.id
  RETURN collect(document) AS documents
}
WITH documents[0] AS earlier, documents[1] AS later
MERGE (later)-[:COPY_OF]->(earlier)
