// Returns no row unless this attempt still owns the run; the lock keeps it so until the transaction ends.
MATCH (run:Run {id: $id})
SET run.lock = true
REMOVE run.lock
WITH run
WHERE run.state = 'running' AND run.attempt = $attempt
SET run += $changes, run.lease_until = datetime.realtime() + duration({seconds: $lease})
WITH run, run.item_count AS before
SET run.item_count = before + size($items),
    run.failure_count = coalesce(run.failure_count, 0) + size([item IN $items WHERE item.failed])
FOREACH (index IN range(0, size($items) - 1) |
  CREATE (run)-[:REPORTED]->(item:RunItem)
  SET item = $items[index], item.position = before + index, item.id = run.id + ':' + toString(before + index))
RETURN run {.id, .kind, .state, .caller, .role, .attempt, .created_at, .finished_at, .step, .done, .total,
            .item_count, .failure_count, .result, .error, .error_code} AS run
