MATCH (metric:Metric {id: $id})
SET metric.unit = $unit, metric.better = $better
