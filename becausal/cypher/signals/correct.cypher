UNWIND range(0, size($ids) - 1) AS index
MATCH (signal:Signal {id: $ids[index]})
SET signal.earlier_values = coalesce(signal.earlier_values, []) + signal.value
SET signal.value = $values[index], signal.source = $source, signal.received_at = $received_at
