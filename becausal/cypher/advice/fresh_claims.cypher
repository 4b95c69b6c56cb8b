UNWIND $versions AS id
MATCH (:DocumentVersion {id: id})<-[:QUOTES]-(:Evidence)<-[:STATED_IN]-(claim:CurrentClaim)
MATCH (cause:Variable)<-[:CAUSE]-(claim)-[:EFFECT]->(effect:Variable)
RETURN DISTINCT cause.id AS cause, effect.id AS effect
