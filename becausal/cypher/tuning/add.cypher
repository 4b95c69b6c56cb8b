MATCH (run:Run {id: $run})
CREATE (run)-[:PRODUCED]->(candidate:TuningCandidate:Sealed)
SET candidate = $candidate
WITH candidate
MATCH (earlier:TuningCandidate {id: $replaces})
CREATE (candidate)-[:REPLACES]->(earlier)
