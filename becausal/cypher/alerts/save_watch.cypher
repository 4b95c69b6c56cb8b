MATCH (metric:Metric {id: $metric})
MERGE (watch:Watch {id: $watch.id})
SET watch = $watch
MERGE (watch)-[:WATCHES]->(metric)
WITH watch
MATCH (guarded:Implementation {id: $owner})
MERGE (watch)-[:GUARDS]->(guarded)
