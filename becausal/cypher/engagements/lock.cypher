MATCH (engagement:Engagement {id: $id})
SET engagement.changed_at = $at
