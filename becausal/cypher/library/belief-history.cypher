// How each belief came to be held: the results for and against it, the oldest first.
// One implementation is one case, so only its latest result is linked.
// @text about = "" : Part of the belief's statement.
MATCH (belief:Belief)-[link:SUPPORTED_BY|CONTRADICTED_BY]->(record:AccuracyRecord)
WHERE toLower(belief.statement) CONTAINS toLower($about)
RETURN belief.statement AS statement, round(belief.confidence, 2) AS confidence_now,
       record.assessed_on AS assessed_on, CASE type(link) WHEN 'SUPPORTED_BY' THEN 'for' ELSE 'against' END AS side,
       round(link.weight, 2) AS weight,
       [(record)-[:EVALUATES_ACCURACY_OF]->(tried:Hypothesis) | tried.title][0] AS tried,
       record.note AS result, belief.id AS id
ORDER BY belief.formed_on, id, assessed_on
