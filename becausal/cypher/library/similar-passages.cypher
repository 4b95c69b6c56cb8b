// The current passages nearest in meaning to a text.
// The index gives (1 + cosine) / 2. `becausal search` also weighs keywords, and does better.
// @text text : What to look for.
// @embedding embedding = text : Its meaning.
// @int top = 10 : How many to list.
CALL db.index.vector.queryNodes('passage_meaning', 10 * $top, $embedding) YIELD node AS passage, score
MATCH (document:Document)-[:HAS_VERSION]->(:CurrentVersion)-[:CONTAINS]->(passage)
RETURN round(2 * score - 1, 3) AS cosine, document.name AS document, passage.page AS page, passage.text AS text
ORDER BY cosine DESC LIMIT $top
