// A version by its id, or a domain's versions, or every version; the newest first within each domain.
MATCH (model:WorldModel)
WHERE ($name IS NULL OR $name IN [model.id, model.domain]) AND ($status IS NULL OR model.status = $status)
RETURN model {.*, based_on: head([(model)-[:BASED_ON]->(earlier) | earlier.id])} AS model,
       COLLECT {
         MATCH (model)-[:INCLUDES]->(part:ScopeConstraint) RETURN properties(part) ORDER BY part.position
       } AS constraints
ORDER BY model.domain, model.number DESC
