MATCH (run:Run {state: 'succeeded'})
WHERE run.kind IN $kinds AND ($since IS NULL OR run.created_at >= $since)
  AND (NOT $scored OR (run)-[:EARNED]->())
WITH run ORDER BY run.created_at DESC SKIP $skip LIMIT $limit
RETURN run.id AS id, run.request AS request, run.created_at AS at,
       head([(run)-[:PRODUCED]->(answer:Answer) | answer.direction]) AS direction
