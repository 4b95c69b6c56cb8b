MATCH (:WorldModel {domain: $domain})-[:INCLUDES]->(edge:CausalEdge)<-[:USED]-(prediction:Prediction)
CALL (prediction) {
  MATCH (record:AccuracyRecord)-[:RATES]->(prediction)
  RETURN record ORDER BY record.assessed_on DESC, record.recorded_at DESC LIMIT 1
}
MATCH (record)-[link:CONFIRMS|CHALLENGES]->(edge)
RETURN edge.version AS version, edge.cause AS cause, edge.effect AS effect, type(link) = 'CONFIRMS' AS agrees,
  record.id AS id
ORDER BY record.assessed_on DESC, record.id, edge.position
