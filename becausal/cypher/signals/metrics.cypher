MATCH (metric:Metric) WHERE metric.id IN $ids
RETURN metric ORDER BY toLower(metric.name)
