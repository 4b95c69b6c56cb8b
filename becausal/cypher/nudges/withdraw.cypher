MATCH (nudge:Nudge)-[:TRIGGERED_BY]->(alert:Alert) WHERE alert.id IN $alerts
SET nudge.id = nudge.id
WITH nudge WHERE nudge.state IN $open
SET nudge.state = 'superseded', nudge.send_at = null
RETURN nudge.id AS id
