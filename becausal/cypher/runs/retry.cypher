MATCH (run:Run {id: $id})
SET run.lock = true
REMOVE run.lock
WITH run
WHERE run.state IN ['failed', 'cancelled']
SET run.state = 'queued', run.attempt = run.attempt + 1, run.lapses = 0,
    run.lease_until = datetime.realtime() + duration({seconds: $lease})
REMOVE run.error, run.error_code, run.finished_at, run.deadline
RETURN run {.id, .kind, .state, .caller, .role, .attempt, .created_at, .finished_at, .step, .done, .total,
            .item_count, .failure_count, .result, .error, .error_code} AS run
