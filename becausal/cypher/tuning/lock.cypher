MERGE (target:TuningTarget {id: $id})
SET target.name = $name
WITH target
OPTIONAL MATCH (target)-[:IN_FORCE]->(candidate:TuningCandidate)
RETURN candidate.id AS in_force, target.next_run_at AS next_run_at
