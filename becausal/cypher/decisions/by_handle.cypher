MATCH (decision:Decision {handle: $handle})
RETURN decision.id AS id, decision.key AS key ORDER BY key LIMIT 5
