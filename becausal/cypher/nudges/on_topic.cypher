MATCH (nudge:Nudge {topic: $topic})
RETURN nudge.id AS id, nudge.state AS state, nudge.evidence_keys AS keys
