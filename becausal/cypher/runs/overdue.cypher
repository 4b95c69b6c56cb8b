MATCH (run:Run)
WHERE run.state IN ['queued', 'running']
  AND NOT EXISTS { (store:Store) WHERE store.restore IS NOT NULL }
  AND (run.lease_until < datetime.realtime() OR run.deadline < datetime.realtime())
RETURN run.id AS id, run.state AS state, run.attempt AS attempt, run.lapses AS lapses,
       coalesce(run.deadline < datetime.realtime(), false) AS timed_out
ORDER BY run.created_at
