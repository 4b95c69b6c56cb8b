MATCH (implementation:Implementation)-[:CHANGED_BY]->(change:PhaseChange)
WHERE change.phase IN ['pilot', 'active', 'stabilizing']
WITH implementation, min(change.changed_on) AS began_on,
     max(CASE WHEN change.phase <> 'stabilizing' THEN change.changed_on END) AS live_on
RETURN implementation.id AS id, began_on, coalesce(live_on, began_on) AS live_on,
       [(implementation)-[:FROZE]->(prediction) WHERE prediction.metric IS NOT NULL | prediction.metric] AS metrics
UNION ALL
MATCH (answer:Answer)<-[:TRACKS]-(tracking:Tracking)-[:MEASURED_BY]->(metric:Metric)
WITH answer, tracking, metric ORDER BY tracking.tracked_at DESC
WITH answer, date(head(collect(tracking.since))) AS began_on, collect(DISTINCT metric.name) AS metrics
RETURN answer.id AS id, began_on, began_on AS live_on, metrics
