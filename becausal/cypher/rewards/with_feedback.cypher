// From the side of the feedback, of which there is far less than there is work.
CALL () {
  MATCH (:Rating {kind: 'work'})-[:RATES]->(work) RETURN work
  UNION
  MATCH (:Prediction|Engagement)-[:MADE_BY|BASED_ON]->(work:Answer) RETURN work
  UNION
  MATCH (work:WorldModel|Dossier) RETURN work
}
MATCH (run:Run)-[:EARNED]->(:Reward)-[:SCORES]->(work)
RETURN run.id AS id
