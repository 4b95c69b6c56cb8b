MATCH (run:Run {id: $id})
SET run.lock = true
REMOVE run.lock
WITH run
WHERE run.state IN ['queued', 'running']
SET run += $changes
RETURN run {.id, .kind, .state, .caller, .role, .attempt, .created_at, .finished_at, .step, .done, .total,
            .item_count, .failure_count, .result, .error, .error_code} AS run
