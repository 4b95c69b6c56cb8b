MATCH (nudge:Nudge {id: $id})
SET nudge.id = $id
