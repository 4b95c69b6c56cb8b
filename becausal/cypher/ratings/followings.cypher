MATCH (decision:Decision {automatic: false})-[:FOLLOWED]->(earlier:Decision)
WHERE earlier.decided_at < decision.decided_at AND decision.title IS NOT NULL
  AND ($since IS NULL OR decision.recorded_at > $since)
WITH decision, collect(earlier.id) AS followed
RETURN decision.title + '\n' + coalesce(decision.rationale, '') AS `case`, decision.decided_at AS decided_at, followed
ORDER BY decision.recorded_at DESC, decision.id LIMIT $limit
