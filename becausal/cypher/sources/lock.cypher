MATCH (source:Source {id: $id})
SET source.lock = true
REMOVE source.lock
WITH source
RETURN source.next_sync_at AS next_sync_at,
       COLLECT { MATCH (run:Run)-[:SYNCED]->(source) WHERE run.state IN ['queued', 'running'] RETURN run.id } AS active
