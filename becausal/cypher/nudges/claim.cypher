MATCH (nudge:Nudge) WHERE nudge.state IN ['delivered', 'explored'] AND nudge.send_at <= $now
WITH nudge ORDER BY nudge.priority DESC, nudge.raised_at LIMIT 1
SET nudge.id = nudge.id
WITH nudge WHERE nudge.send_at <= $now
SET nudge.send_at = $lapses_at, nudge.send_attempts = nudge.send_attempts + 1
RETURN nudge.id AS id, nudge.send_attempts AS attempt
