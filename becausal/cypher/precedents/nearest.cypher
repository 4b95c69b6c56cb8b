CALL db.index.vector.queryNodes('decision_meaning', $reach, $vector) YIELD node, score
MATCH (d)-[:CONTAINS]->(node)
WITH d, count(*) AS passages, max(score) AS score ORDER BY score DESC
RETURN collect(CASE WHEN $automatic OR NOT d.automatic THEN elementId(d) END) AS nodes, sum(passages) AS seen
