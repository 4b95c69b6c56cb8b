// $shown lists the properties to give for each label, so that one that is private or undeclared never leaves.
UNWIND $wanted AS asked
CALL (asked) {
  UNWIND asked.likely + keys($shown) AS label
  MATCH (node:$(label) {id: asked.id}) WHERE $shown[label] IS NOT NULL
  RETURN node, label LIMIT 1
}
RETURN label, [key IN $shown[label] | node[key]] AS values
