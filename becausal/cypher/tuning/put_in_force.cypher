MATCH (target:TuningTarget {name: $name})
CALL (target) {
  MATCH (target)-[link:IN_FORCE]->()
  DELETE link
}
MATCH (candidate:TuningCandidate {id: $candidate})
CREATE (target)-[:IN_FORCE]->(candidate)
