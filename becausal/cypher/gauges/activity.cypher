CALL () {
  MATCH (answer:Answer) WHERE answer.asked_at >= $day
  RETURN count(answer) AS answers, avg(COUNT { (answer)-[:CITES]->() }) AS citations
}
RETURN answers, citations,
  COLLECT {
    MATCH (run:Run) WHERE run.state IN ['queued', 'running']
    WITH run.state AS state, count(*) AS runs RETURN [state, runs]
  } AS unfinished,
  COLLECT {
    MATCH (run:Run)-[:EARNED]->(earned:Reward) WHERE run.created_at >= $week
    WITH earned.kind AS kind, avg(earned.total) AS reward RETURN [kind, reward]
  } AS rewards,
  {
    drafted: COUNT { (model:WorldModel) WHERE model.created_at >= $week },
    approved: COUNT { (model:WorldModel) WHERE model.approved_at >= $week }
  } AS models,
  {nodes: COUNT { () }, relationships: COUNT { ()-->() }, vectors: COUNT { (:CurrentPassage) } + COUNT { (:Decision) }} AS elements
