// Show its document
// @on Evidence
MATCH path = (node:Evidence)-[:QUOTES]->(:DocumentVersion)<-[:HAS_VERSION]-(:Document)
WHERE elementId(node) IN $nodes
RETURN path
