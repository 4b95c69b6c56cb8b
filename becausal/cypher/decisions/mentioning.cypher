CALL db.index.fulltext.queryNodes('decision_mentions', $handles) YIELD node
RETURN node.id AS id, node.mentions AS mentions
