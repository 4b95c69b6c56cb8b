MATCH (:DocumentVersion {id: $id})-[:CONTAINS]->(passage:CurrentPassage)
RETURN passage {.start, .end, .text, .page, .section, context: coalesce(passage.context, '')} AS passage,
       passage.embedding AS embedding, passage.reader AS reader,
       COLLECT { MATCH (passage)<-[:READ_FROM]-(claim:CurrentClaim)-[:STATED_IN]->(evidence:Evidence)
                 RETURN claim {.*, start: evidence.start, end: evidence.end, quote: evidence.quote}
                 ORDER BY evidence.start, claim.cause_start, claim.effect_start } AS claims
ORDER BY passage.start
