MATCH (tracking:Tracking)-[:TRACKS]->(answer:Answer)
WHERE ($answer IS NULL OR answer.id = $answer) AND ($ids IS NULL OR tracking.id IN $ids)
MATCH (metric:Metric)<-[:MEASURED_BY]-(tracking)-[:FOUND]->(record)-[:RATES]->(prediction:Prediction)
WITH tracking, answer, metric, record, prediction ORDER BY tracking.tracked_at DESC
RETURN tracking {
  .id, .since, .summary, .relative, .method, .notes, .tracked_by, .tracked_at,
  answer: answer.id, metric: metric.name, outcome: prediction.outcome, predicted: prediction.direction,
  verdict: record.verdict, change: record.change, low: record.low, high: record.high,
  edges: COLLECT {
    MATCH (record)-[:CONFIRMS|CHALLENGES]->(edge:CausalEdge)
    RETURN edge.cause + ' → ' + edge.effect AS drawn ORDER BY drawn
  },
  draft: head([(tracking)-[:OPENED]->(draft) | draft.id])
} AS tracking
