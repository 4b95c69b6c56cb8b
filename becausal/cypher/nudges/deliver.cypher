// With a visitor: all that is due for them. Without: what does not wait for a visit, or has waited too long.
MATCH (nudge:Nudge) WHERE nudge.state IN ['queued', 'snoozed'] AND nudge.due_at <= $now
  AND CASE
    WHEN $visitor IS NULL THEN nudge.state = 'snoozed' OR nudge.latest_at <= $now
    ELSE coalesce(nudge.recipient, $visitor) = $visitor
  END
SET nudge.id = nudge.id
WITH nudge WHERE nudge.state IN ['queued', 'snoozed'] AND nudge.due_at <= $now
WITH nudge, $webhook AND ($visitor IS NULL OR nudge.timing <> 'next_visit') AS send
SET nudge.state = 'delivered', nudge.delivered_at = $now
FOREACH (_ IN CASE WHEN send THEN [1] ELSE [] END |
  SET nudge.webhook = 'pending', nudge.send_at = $now, nudge.send_attempts = 0, nudge.webhook_error = null
)
RETURN nudge.id AS id
