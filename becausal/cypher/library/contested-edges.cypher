// The edges of active models that some document contradicts, the most evenly split first.
// Copies of one text share an `independent_source`, and count once. A summary has none, and does not count.
MATCH (model:WorldModel {status: 'active'})-[:INCLUDES]->(edge:CausalEdge)-[link:CONTRADICTED_BY]->(evidence)
WITH model, edge, evidence, link ORDER BY link.position
WITH model, edge, count(DISTINCT link.independent_source) AS against, head(collect(evidence.quote)) AS objection
RETURN model.id AS model, edge.summary AS edge, edge.strength AS strength, edge.sources AS sources_for,
       against AS sources_against, objection, edge.id AS id
ORDER BY abs(sources_for - sources_against), sources_against DESC, edge
