// How the predictions that used each edge turned out, across every version of its model.
// A wrong prediction challenges all the edges on its paths, though only one of them need be at fault.
MATCH (prediction:Prediction)<-[:RATES]-(record:AccuracyRecord)
WITH prediction, record ORDER BY record.assessed_on, record.recorded_at
WITH prediction, last(collect(record)) AS latest
MATCH (latest)-[link:CONFIRMS|CHALLENGES]->(edge:CausalEdge)<-[:INCLUDES]-(model:WorldModel)
RETURN model.domain AS domain, edge.cause AS cause, edge.sign AS sign, edge.effect AS effect,
       count(CASE WHEN link:CONFIRMS THEN 1 END) AS confirmed,
       count(CASE WHEN link:CHALLENGES THEN 1 END) AS challenged, max(latest.assessed_on) AS last_checked
ORDER BY challenged DESC, confirmed DESC, cause, effect
