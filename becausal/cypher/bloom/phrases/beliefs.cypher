// Every belief, with the results for and against it
// @phrase beliefs and their evidence
MATCH path = (:Belief)-[:SUPPORTED_BY|CONTRADICTED_BY]->(:AccuracyRecord)-[:RATES]->(:Prediction)
RETURN path LIMIT 500
