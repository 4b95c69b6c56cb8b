MATCH (source:Source) WHERE source.next_sync_at <= $now
RETURN source.id AS id
