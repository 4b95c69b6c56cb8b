MATCH (metric:Metric {id: $id})
SET metric += $changes
