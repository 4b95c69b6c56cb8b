// Show its quotes
// @on CausalEdge Answer Claim
MATCH path = (node)-[:SUPPORTED_BY|CONTRADICTED_BY|CITES|STATED_IN]->(:Evidence)
WHERE elementId(node) IN $nodes
RETURN path LIMIT 500
