UNWIND $variables AS id
MATCH (:Variable {id: id})<-[:CAUSE|EFFECT]-(claim:CurrentClaim)
WITH DISTINCT claim
MATCH (cause:Variable)<-[:CAUSE]-(claim)-[:EFFECT]->(effect:Variable),
      (claim)-[:STATED_IN]->(evidence)-[:QUOTES]->()<-[:HAS_VERSION]-(document:Document)
RETURN cause.id AS cause_id, effect.id AS effect_id, evidence.id AS evidence, claim.reader AS reader,
       claim {
         .id, .sign, .stance, .modality, .confidence, .population, .place, .condition, .size, .delay,
         cause: cause.name, effect: effect.name, source_key: document.independent_source, document_id: document.id
       } AS claim
ORDER BY claim.id
