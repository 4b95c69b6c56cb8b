MATCH (:TuningTarget {name: $target})-[:IN_FORCE]->(candidate:TuningCandidate)
RETURN candidate {.target, .basis, .weight_names, .weight_values, .instructions} AS setup
