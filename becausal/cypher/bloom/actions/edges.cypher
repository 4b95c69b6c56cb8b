// Show its edges as nodes, to reach their quotes
// @on ModelVariable
MATCH path = (node:ModelVariable)<-[:CAUSE|EFFECT]-(:CausalEdge)-[:CAUSE|EFFECT]->(:ModelVariable)
WHERE elementId(node) IN $nodes
RETURN path
