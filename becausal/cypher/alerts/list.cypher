MATCH (watch:Watch)-[:WATCHES]->(metric:Metric)
WHERE ($metric IS NULL OR metric.id = $metric) AND ($watch IS NULL OR watch.id = $watch)
WITH watch, metric, head([(watch)-[:GUARDS]->(guarded) | guarded.id]) AS owner
WHERE $owner IS NULL OR owner = $owner
MATCH (alert:Alert)-[:BREACHES]->(watch)
WITH alert, watch, metric, owner ORDER BY alert.fired_at DESC, alert.id
RETURN alert {.*, metric: metric.name, metric_id: metric.id, watch_id: watch.id, owner: owner} AS alert
