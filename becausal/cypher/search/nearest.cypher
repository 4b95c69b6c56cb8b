// The nearest passages, and those that the keywords found, each with its exact cosine.
CALL () {
  CALL db.index.vector.queryNodes('passage_meaning', $limit, $vector) YIELD node RETURN node
  UNION
  UNWIND $also AS id
  MATCH (node:CurrentPassage) WHERE elementId(node) = id RETURN node
}
RETURN collect(elementId(node)) AS nodes,
       collect(2 * vector.similarity.cosine(node.embedding, $vector) - 1) AS similarities
