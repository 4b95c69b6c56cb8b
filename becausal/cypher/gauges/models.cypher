CALL () {
  MATCH (:WorldModel {status: 'active'})-[:INCLUDES]->(edge:CausalEdge)
  RETURN avg(edge.confidence) AS confidence,
         avg(toInteger(EXISTS { (edge)-[:SUPPORTED_BY]->()-[:QUOTES]->(:CurrentVersion) })) AS cited
}
RETURN confidence, cited,
  COLLECT {
    MATCH (model:WorldModel) WITH model.status AS status, count(*) AS models RETURN [status, models]
  } AS statuses,
  COLLECT { MATCH (model:WorldModel {status: 'active'}) RETURN [model.domain, model.approved_at] } AS approvals,
  COLLECT {
    MATCH (:WorldModel {status: 'active'})-[:INCLUDES]->(edge:CausalEdge)
    WITH edge.strength AS strength, count(*) AS edges RETURN [strength, edges]
  } AS strengths
