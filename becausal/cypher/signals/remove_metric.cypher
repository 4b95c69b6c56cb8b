MATCH (metric:Metric {id: $id})
CALL (metric) {
  MATCH (metric)<-[:MEASURES]-(signal:Signal)
  DETACH DELETE signal
}
DELETE metric
