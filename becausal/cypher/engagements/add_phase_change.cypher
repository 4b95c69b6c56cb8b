MATCH (engagement:Engagement)-[:LED_TO]->(implementation:Implementation {id: $id})
CREATE (implementation)-[:CHANGED_BY]->(change:PhaseChange:Sealed)
SET change = $change, implementation.phase = $change.phase, engagement.status = $status
