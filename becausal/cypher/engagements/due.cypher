MATCH (engagement:Engagement {status: 'tracking'})-[:LED_TO]->(implementation)
WHERE engagement.changed_at <= $quiet_since AND implementation.phase <> 'planned'
WITH engagement, implementation,
  COLLECT { MATCH (done:Reassessment)-[:ASSESSES]->(implementation) RETURN max(done.assessed_on) }[0] AS last
WHERE implementation.reassess_on <= $today OR EXISTS {
  MATCH (alert:Alert)-[:BREACHES]->(:Watch)-[:GUARDS]->(implementation)
  WHERE alert.state <> 'withdrawn' AND (last IS NULL OR date(alert.fired_at) > last)
}
RETURN engagement.id AS id
