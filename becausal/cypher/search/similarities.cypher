UNWIND $nodes AS id
MATCH (version:CurrentVersion)-[:CONTAINS]->(node:CurrentPassage) WHERE elementId(node) = id
RETURN collect(id) AS nodes, collect(elementId(version)) AS versions,
       collect(2 * vector.similarity.cosine(node.embedding, $vector) - 1) AS similarities
