MATCH (prediction:Prediction)-[:MADE_BY]->(source) WHERE prediction.id IN $ids
RETURN prediction {
  .*,
  source: source.id,
  model: coalesce(
    [(source)-[:USED]->(model:WorldModel) | model.id][0],
    [(source)<-[:INCLUDES]-(:Engagement)-[:USED]->(model) | model.id][0]
  ),
  edges: COLLECT { MATCH (prediction)-[:USED]->(edge) RETURN [edge.cause, edge.effect] ORDER BY edge.position }
} AS prediction
