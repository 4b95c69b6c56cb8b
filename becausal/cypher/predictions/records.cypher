MATCH (record:AccuracyRecord)-[:RATES]->(prediction) WHERE record.id IN $ids
RETURN record {.*, prediction: prediction.id} AS record
