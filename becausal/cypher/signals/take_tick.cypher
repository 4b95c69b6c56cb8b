MATCH (source:SignalSource {id: $id})
SET source.id = $id
WITH source WHERE source.next_sync_at.epochMillis = $due_at.epochMillis
SET source.next_sync_at = $following
RETURN source.id AS id
