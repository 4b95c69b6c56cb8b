MATCH (metric:Metric)<-[:MEASURED_BY]-(:Outcome)<-[:INCLUDES]-(other:Engagement)-[:LED_TO]->(implementation)
WHERE metric.id IN $metrics AND other.id <> $id
MATCH (implementation)-[:CHANGED_BY]->(change:PhaseChange)
WHERE change.phase IN ['pilot', 'active', 'rolled_back'] AND $since <= change.changed_on <= $until
MATCH (implementation)-[:TRACKS]->()-[:IMPLEMENTS]->(hypothesis)
RETURN metric.id AS metric, hypothesis.title AS title, min(change.changed_on) AS changed_on
ORDER BY changed_on, title
