MATCH (target:TuningTarget)
OPTIONAL MATCH (target)-[:IN_FORCE]->(candidate:TuningCandidate)
RETURN target.name AS name, candidate.id AS in_force, target.next_run_at AS next_run_at,
       candidate.watched_at AS watched_at
