UNWIND $dossiers AS id
MATCH (:Dossier {id: id})-[:PLANNED]->(step)
WITH id, step ORDER BY step.number
RETURN id AS dossier, step {
  .*, document_id: head([(step)-[:RETURNED]->(document) | document.id]),
  depends_on: [(step)-[:DEPENDS_ON]->(earlier) | earlier.number],
  finding_ids: [(step)-[:FOUND]->(finding) | finding.id]
} AS step
