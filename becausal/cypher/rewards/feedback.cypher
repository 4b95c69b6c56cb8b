UNWIND $ids AS id
MATCH (run:Run)-[:EARNED]->(reward:Reward {id: id})-[:SCORES]->(work)
CALL (run, work) {
  MATCH (rating:Rating)-[:RATES]->(work)
  RETURN 'rating' AS source, CASE WHEN rating.good THEN 'good' ELSE 'bad' END AS word
  UNION ALL
  MATCH (review:Review)-[:REVIEWS]->(work:WorldModel)
  WHERE review.cause IS NOT NULL
  RETURN 'ruling' AS source, review.action AS word
  UNION ALL
  MATCH (review:Review)-[:REVIEWS]->(work:WorldModel)
  WHERE review.action IN ['approve', 'reject_version', 'request_changes']
  RETURN 'verdict' AS source, CASE WHEN work.undone THEN 'undone' ELSE review.action END AS word
  UNION ALL
  // Each revision of a dossier is a run, and is judged by the reviews that came before the next.
  MATCH (review:DossierReview)-[:REVIEWS]->(work:Dossier)
  WHERE review.revision = COUNT { (earlier:Run)-[:PRODUCED]->(work) WHERE earlier.created_at <= run.created_at }
  RETURN CASE WHEN review.action IN ['approve', 'send_back'] THEN 'verdict' ELSE 'ruling' END AS source,
         review.action AS word
  UNION ALL
  CALL (work) {
    MATCH (work:Answer)<-[:MADE_BY]-(prediction:Prediction) RETURN prediction
    UNION
    MATCH (work:Answer)<-[:BASED_ON]-(:Engagement)-[:INCLUDES]->(:Hypothesis {origin: 'answer'})
          <-[:MADE_BY]-(prediction:Prediction {targeted: true})
    RETURN prediction
    UNION
    MATCH (work:WorldModel)-[:INCLUDES]->(:CausalEdge)<-[:USED]-(prediction:Prediction) RETURN prediction
  }
  MATCH (record:AccuracyRecord)-[:RATES]->(prediction)
  WITH prediction, record ORDER BY record.assessed_on DESC, record.recorded_at DESC
  WITH prediction, head(collect(record.verdict)) AS word
  RETURN 'result' AS source, word
}
RETURN id, source, word
