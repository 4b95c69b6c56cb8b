// Show its causes and effects
// @on ModelVariable
MATCH path = (node:ModelVariable)-[:INCREASES|DECREASES|AFFECTS]-(:ModelVariable)
WHERE elementId(node) IN $nodes
RETURN path
