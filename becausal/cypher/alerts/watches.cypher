MATCH (watch:Watch)-[:WATCHES]->(metric:Metric)
WHERE ($metric IS NULL OR metric.id = $metric) AND ($ids IS NULL OR watch.id IN $ids)
WITH watch, metric, head([(watch)-[:GUARDS]->(guarded) | guarded.id]) AS owner
WHERE $owner IS NULL OR owner = $owner
RETURN watch, metric, owner ORDER BY watch.since, watch.id
