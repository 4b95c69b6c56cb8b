MATCH (alert:PolicyAlert {id: $id})
SET alert += $changes
