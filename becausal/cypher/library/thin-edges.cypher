// The edges of active models that rest on one source or none, those that answers use most first.
// These are where more evidence would do the most good.
MATCH (model:WorldModel {status: 'active'})-[:INCLUDES]->(edge:CausalEdge)
WHERE edge.sources <= 1
WITH model, edge, COUNT { (:Answer)-[:USED]->(edge) } AS answers
ORDER BY answers DESC, model.id, edge.position
RETURN model.id AS model, edge.summary AS edge, edge.sources AS sources, edge.origin AS origin,
       answers, edge.last_evidence AS last_evidence, edge.id AS id
