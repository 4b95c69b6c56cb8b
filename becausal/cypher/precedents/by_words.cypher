UNWIND keys($queries) AS field
CALL (field) {
  CALL db.index.fulltext.queryNodes('decision_words', $queries[field], $options) YIELD node, score
  WHERE CASE WHEN $among IS NULL THEN $automatic OR NOT node.automatic ELSE $among[elementId(node)] END
  WITH node, score LIMIT $limit
  RETURN collect(elementId(node)) AS nodes, collect(score) AS scores
}
RETURN field, nodes, scores
