MATCH (prediction:Prediction)-[:MADE_BY]->(source)
CALL (prediction) {
  MATCH (record:AccuracyRecord)-[:RATES]->(prediction)
  RETURN record ORDER BY record.assessed_on DESC, record.recorded_at DESC LIMIT 1
}
WITH prediction, source, record
WHERE prediction.confidence IS NOT NULL AND ($since IS NULL OR record.assessed_on >= $since)
RETURN prediction.confidence AS confidence, record.verdict AS verdict, record.assessed_on AS assessed_on,
  CASE WHEN source:Answer THEN 'answers' ELSE 'hypotheses' END AS source
