MERGE (metric:Metric {id: $metric.id}) ON CREATE SET metric = $metric
// Writing takes the lock, and only then are the other properties read.
SET metric.id = $metric.id
WITH metric
SET metric.unit = coalesce(metric.unit, $metric.unit), metric.better = coalesce(metric.better, $metric.better)
RETURN metric
