MATCH (:Document {id: $id})-[:HAS_VERSION]->(:DocumentVersion)<-[:QUOTES]-(:Evidence)
      <-[:SUPPORTED_BY]-(edge:CausalEdge)<-[:INCLUDES]-(model:WorldModel)
WHERE model.active_in IS NOT NULL
RETURN DISTINCT model.id AS model, edge.summary AS edge
ORDER BY model, edge
