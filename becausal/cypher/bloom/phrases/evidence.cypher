// An edge with its quotes and their documents
// @phrase evidence that $cause moves $effect
// @suggest cause CausalEdge.cause
// @suggest effect CausalEdge.effect
MATCH (:WorldModel {status: 'active'})-[:INCLUDES]->(edge:CausalEdge {cause: $cause, effect: $effect})
MATCH path = (edge)-[:SUPPORTED_BY|CONTRADICTED_BY]->(:Evidence)-[:QUOTES]->()<-[:HAS_VERSION]-(:Document)
RETURN path LIMIT 500
