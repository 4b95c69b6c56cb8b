MATCH (nudge:Nudge)-[:TRIGGERED_BY]->(alert:Alert|PolicyAlert) WHERE alert.id IN $alerts
  AND NOT EXISTS { (nudge)-[:TRIGGERED_BY]->(other:PolicyAlert) WHERE other.acknowledged_at IS NULL }
SET nudge.id = nudge.id
WITH nudge WHERE nudge.state IN $open
SET nudge.state = 'superseded', nudge.send_at = null
RETURN nudge.id AS id
