// The edges that some document contradicts, with both sides
// @phrase contested edges
MATCH (:WorldModel {status: 'active'})-[:INCLUDES]->(edge:CausalEdge) WHERE (edge)-[:CONTRADICTED_BY]->()
MATCH path = (edge)-[:SUPPORTED_BY|CONTRADICTED_BY]->(:Evidence)
RETURN path LIMIT 500
