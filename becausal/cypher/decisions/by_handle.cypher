MATCH (decision:Decision {handle: $handle}) WHERE decision.series IS NOT NULL
RETURN decision.id AS id, decision.key AS key ORDER BY key LIMIT 5
