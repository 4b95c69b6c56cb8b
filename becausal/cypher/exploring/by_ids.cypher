// $shown lists the properties to give for each label, so that one that is private or undeclared never leaves.
UNWIND $ids AS id
MATCH (node:$any($labels) {id: id})
WITH node, [each IN labels(node) WHERE $shown[each] IS NOT NULL][0] AS label
WHERE label IS NOT NULL
RETURN label, [key IN $shown[label] | node[key]] AS values
