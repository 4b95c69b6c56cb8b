MATCH (alert:PolicyAlert)-[:ABOUT]->(policy:Policy)
WHERE ($ids IS NULL OR alert.id IN $ids) AND ($name IS NULL OR policy.name = $name)
  AND NOT ($open_only AND (alert.ended_at IS NOT NULL OR alert.acknowledged_at IS NOT NULL))
WITH alert, policy ORDER BY alert.raised_at DESC, alert.id
RETURN alert {.*, policy: policy.name,
              decisions: COLLECT {
                MATCH (alert)-[:TRIGGERED_BY]->(decision:Decision) RETURN decision.id ORDER BY decision.decided_at
              }} AS alert
