// Leases and deadlines are on the database's clock, the only one that all workers share.
MATCH (run:Run {id: $id})
SET run.lock = true
REMOVE run.lock
WITH run
WHERE run.state = 'queued' AND run.attempt = $attempt
SET run.state = 'running',
    run.lease_until = datetime.realtime() + duration({seconds: $lease}),
    run.deadline = CASE WHEN $timeouts[run.kind] IS NOT NULL THEN
      coalesce(run.deadline, datetime.realtime() + duration({seconds: $timeouts[run.kind]})) END
RETURN run.request AS request, run.checkpoint AS checkpoint, run.trace AS trace,
       run {.id, .kind, .state, .caller, .role, .attempt, .created_at, .finished_at, .step, .done, .total,
            .item_count, .failure_count, .result, .error, .error_code} AS run
