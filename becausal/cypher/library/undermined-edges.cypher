// The edges of active models that cite a document which has since been changed, removed or forgotten.
// Only a document's latest version, while it counts as evidence, has the label CurrentVersion.
MATCH (model:WorldModel {status: 'active'})-[:INCLUDES]->(edge:CausalEdge)-[:SUPPORTED_BY]->(:Evidence)
      -[:QUOTES]->(version:DocumentVersion&!CurrentVersion)<-[:HAS_VERSION]-(document:Document)
WITH DISTINCT model, edge, document
RETURN model.id AS model, edge.summary AS edge, document.name AS document,
       CASE document.state WHEN 'current' THEN 'changed' ELSE document.state END AS what_happened,
       COUNT { (edge)-[:SUPPORTED_BY]->(:Evidence)-[:QUOTES]->(:CurrentVersion) } AS current_quotes, edge.id AS id
ORDER BY current_quotes, edge, document
