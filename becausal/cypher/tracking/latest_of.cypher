MATCH (answer:Answer {id: $answer})
SET answer.id = $answer
WITH answer
MATCH (answer)<-[:TRACKS]-(tracking:Tracking)-[:FOUND]->(record)-[:RATES]->(:Prediction {id: $prediction})
RETURN tracking.id AS id, tracking.digest AS digest, record.id AS record
ORDER BY tracking.tracked_at DESC LIMIT 1
