MATCH (run:Run {state: 'succeeded'})
WHERE run.kind IN $kinds AND NOT (run)-[:EARNED]->()
RETURN run.id AS id
ORDER BY run.created_at DESC LIMIT $limit
