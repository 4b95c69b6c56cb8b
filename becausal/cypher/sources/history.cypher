MATCH (run:Run)-[:SYNCED]->(:Source {id: $id})
RETURN run.id AS id
ORDER BY run.created_at DESC LIMIT $limit
