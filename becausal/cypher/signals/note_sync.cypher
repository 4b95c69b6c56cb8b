MATCH (source:SignalSource {id: $id})
SET source.synced_at = coalesce($at, source.synced_at), source.error = $error
