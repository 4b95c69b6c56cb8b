MATCH (answer:Answer {id: $answer}), (metric:Metric {id: $metric}), (record:AccuracyRecord {id: $record})
CREATE (tracking:Tracking:Sealed)-[:TRACKS]->(answer), (tracking)-[:MEASURED_BY]->(metric),
       (tracking)-[:FOUND]->(record)
SET tracking = $tracking
