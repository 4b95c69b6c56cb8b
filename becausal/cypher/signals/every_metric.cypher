MATCH (metric:Metric)
RETURN metric ORDER BY toLower(metric.name)
