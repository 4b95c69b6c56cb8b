// The quotes for and against an edge of an active model.
// The link to a quote holds the sign that it was read with, and its place among the edge's quotes.
// @text cause : Part of the cause's name.
// @text effect : Part of the effect's name.
MATCH (model:WorldModel {status: 'active'})-[:INCLUDES]->(edge:CausalEdge)
WHERE toLower(edge.cause) CONTAINS toLower($cause) AND toLower(edge.effect) CONTAINS toLower($effect)
MATCH (edge)-[link:SUPPORTED_BY|CONTRADICTED_BY]->(evidence:Evidence)-[:QUOTES]->(version:DocumentVersion)
      <-[:HAS_VERSION]-(document:Document)
WITH * ORDER BY model.id, edge.position, type(link) DESC, link.position
RETURN model.id AS model, edge.summary AS edge,
       CASE type(link) WHEN 'SUPPORTED_BY' THEN 'for' ELSE 'against' END AS side,
       coalesce(evidence.quote, '(erased)') AS quote, document.name AS document, evidence.page AS page,
       version.date AS date
