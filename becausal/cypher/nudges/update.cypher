MATCH (nudge:Nudge {id: $id})
SET nudge += $changes
