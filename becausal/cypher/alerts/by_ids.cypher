MATCH (alert:Alert)-[:BREACHES]->(watch:Watch)-[:WATCHES]->(metric:Metric) WHERE alert.id IN $ids
RETURN alert {
  .*, metric: metric.name, metric_id: metric.id, watch_id: watch.id,
  owner: head([(watch)-[:GUARDS]->(guarded) | guarded.id])
} AS alert
