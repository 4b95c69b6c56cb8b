MATCH (node) WHERE NOT node:Store
RETURN elementId(node) AS key, labels(node) AS labels, properties(node) AS properties
