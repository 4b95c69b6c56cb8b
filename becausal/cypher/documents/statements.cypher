MATCH (:DocumentVersion {id: $id})<-[:QUOTES]-(evidence:Evidence)<-[:STATED_IN]-(claim:CurrentClaim)
WHERE evidence.end > $start AND evidence.start < $end
RETURN claim {.*, start: evidence.start, end: evidence.end, quote: evidence.quote} AS claim
ORDER BY evidence.start, claim.cause_start, claim.effect_start
