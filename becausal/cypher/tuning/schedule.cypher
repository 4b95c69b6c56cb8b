MATCH (target:TuningTarget {name: $name})
SET target.next_run_at = $at
