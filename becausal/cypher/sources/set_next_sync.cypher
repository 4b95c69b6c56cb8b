MATCH (source:Source {id: $id})
SET source.next_sync_at = $at
