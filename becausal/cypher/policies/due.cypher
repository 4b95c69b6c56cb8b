MATCH (policy:Policy)
WHERE policy.examined_at IS NULL OR policy.examined_at < $now - duration('P1D')
   OR (policy.examined_at < $now - duration('PT1H') AND EXISTS {
     MATCH (decision:Decision)
     WHERE decision.recorded_at > policy.examined_at AND toLower(decision.policy) = policy.name
   })
RETURN policy.name AS name, policy.latest AS version
