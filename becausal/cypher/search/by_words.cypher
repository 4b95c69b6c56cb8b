CALL db.index.fulltext.queryNodes('passage_words', $words, {limit: $limit}) YIELD node, score
RETURN collect(elementId(node)) AS nodes, collect(score) AS scores
