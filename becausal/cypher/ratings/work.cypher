// An answer, a model or a dossier, by its own id or by that of the run that made it.
CALL () {
  MATCH (work:Answer|WorldModel|Dossier {id: $name}) RETURN work
  UNION
  MATCH (:Run {id: $name})-[:PRODUCED]->(work:Answer|Dossier) RETURN work
  UNION
  MATCH (:Run {id: $name})-[:EARNED]->(:Reward)-[:SCORES]->(work) RETURN work
}
RETURN work.id AS id
