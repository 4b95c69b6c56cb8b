MATCH (metric:Metric {id: $metric})
UNWIND range(0, size($ids) - 1) AS index
CREATE (:Signal {
  id: $ids[index], at: datetime({epochMillis: $times[index]}), value: $values[index],
  source: $source, received_at: $received_at
})-[:MEASURES]->(metric)
