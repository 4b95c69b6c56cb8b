MATCH (near:$($label) {id: $id})-[link]-(node)
WITH near, link, [each IN labels(node) WHERE each IN $visible][0] AS label
WHERE label IS NOT NULL
RETURN type(link) AS type, startNode(link) = near AS outgoing, label, count(*) AS total
ORDER BY outgoing DESC, type, label
