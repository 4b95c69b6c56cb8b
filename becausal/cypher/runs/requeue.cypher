MATCH (run:Run {id: $id})
SET run.lock = true
REMOVE run.lock
WITH run
WHERE run.state IN ['queued', 'running'] AND run.attempt = $attempt AND run.lease_until < datetime.realtime()
SET run.lapses = run.lapses + CASE run.state WHEN 'running' THEN 1 ELSE 0 END
SET run.state = 'queued', run.attempt = $attempt + 1,
    run.lease_until = datetime.realtime() + duration({seconds: $lease})
RETURN run {.id, .kind, .state, .caller, .role, .attempt, .created_at, .finished_at, .step, .done, .total,
            .item_count, .failure_count, .result, .error, .error_code} AS run
