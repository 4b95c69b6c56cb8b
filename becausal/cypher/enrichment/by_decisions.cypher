MATCH (enrichment:Enrichment)-[:COMMENTS_ON]->(decision:Decision) WHERE decision.id IN $ids
RETURN enrichment {.id, .state, .commentary, .error, .engine, .attempts, .cost, .tried_at,
                   decision_id: decision.id} AS enrichment
