// How many nodes there are of each label.
CALL db.labels() YIELD label
CALL (label) {
  MATCH (node:$(label))
  RETURN count(node) AS nodes
}
WITH label, nodes WHERE nodes > 0
RETURN label, nodes
ORDER BY label
