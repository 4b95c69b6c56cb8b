MATCH (nudge:Nudge) WHERE nudge.state IN $states
  AND ($recipient IS NULL OR coalesce(nudge.recipient, $recipient) = $recipient)
  AND ($due_by IS NULL OR nudge.due_at <= $due_by)
RETURN nudge.id AS id
ORDER BY nudge.state IN $open DESC, CASE WHEN nudge.state IN $open THEN nudge.priority END DESC,
         nudge.raised_at DESC, nudge.id
SKIP $skip LIMIT $limit
