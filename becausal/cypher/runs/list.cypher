MATCH (run:Run)
WHERE run.created_at IS NOT NULL
  AND ($kind IS NULL OR run.kind = $kind) AND ($state IS NULL OR run.state = $state)
  AND (NOT $needs_attention OR run.state <> 'succeeded' OR run.failure_count > 0)
WITH run ORDER BY run.created_at DESC SKIP $skip LIMIT $limit
RETURN run {.id, .kind, .state, .caller, .role, .attempt, .created_at, .finished_at, .step, .done, .total,
            .item_count, .failure_count, .result, .error, .error_code} AS run
