// Variables that a current claim names, or that a person has ruled on, with the words used each time.
MATCH (variable:Variable)
WITH variable,
     [(variable)<-[:CAUSE]-(claim:CurrentClaim) | claim.cause_variable]
       + [(variable)<-[:EFFECT]-(claim:CurrentClaim) | claim.effect_variable] AS wordings
WHERE size(wordings) > 0
   OR EXISTS { (variable)-[link:SAME_AS|OPPOSITE_OF|NARROWER_THAN|DISTINCT_FROM]-() WHERE link.origin <> 'wording' }
RETURN variable {.id, .name, .renamed_to, .renamed_at} AS variable,
       wordings
