// By name, so that decisions recorded before the policy was added count too.
MATCH (decision:Decision)
WHERE decision.policy IS NOT NULL AND decision.decided_at <= $until AND toLower(decision.policy) = $name
  AND NOT decision.automatic AND decision.status <> 'proposed'
WITH decision ORDER BY decision.decided_at DESC, decision.id LIMIT $limit
RETURN decision.id AS id, decision.decided_at AS decided_at, decision.status AS status,
       coalesce(decision.current_context, decision.context) AS context,
       coalesce(decision.current_outcome, decision.outcome) AS outcome,
       decision.is_exception AS is_exception, decision.verdict AS verdict,
       head([(decision)-[:DECIDED_BY]->(actor:Actor) | actor.name]) AS actor
