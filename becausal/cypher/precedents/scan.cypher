// Exact, so that no filter is too narrow to fill the list.
UNWIND $among AS node
MATCH (d)-[:CONTAINS]->(passage) WHERE elementId(d) = node
WITH node, max(vector.similarity.cosine(passage.embedding, $vector)) AS score ORDER BY score DESC LIMIT $limit
RETURN collect(node) AS nodes
