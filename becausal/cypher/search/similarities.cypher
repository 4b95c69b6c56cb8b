UNWIND $nodes AS id
MATCH (node:CurrentPassage) WHERE elementId(node) = id
RETURN collect([id, 2 * vector.similarity.cosine(node.embedding, $vector) - 1]) AS similarities
