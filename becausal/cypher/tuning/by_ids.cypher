UNWIND $ids AS id
MATCH (run:Run)-[:PRODUCED]->(candidate:TuningCandidate {id: id})
RETURN candidate {.*, run_id: run.id,
                  replaces: head([(candidate)-[:REPLACES]->(earlier) | earlier.id])} AS candidate
