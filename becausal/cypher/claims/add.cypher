UNWIND $rows AS row
MATCH (evidence:Evidence {id: row.evidence})
MERGE (cause:Variable {id: row.cause}) ON CREATE SET cause.name = row.claim.cause_variable
MERGE (effect:Variable {id: row.effect}) ON CREATE SET effect.name = row.claim.effect_variable
MERGE (claim:Claim {id: row.claim.id})
SET claim:CurrentClaim, claim += row.claim
MERGE (claim)-[:STATED_IN]->(evidence)
MERGE (claim)-[:CAUSE]->(cause)
MERGE (claim)-[:EFFECT]->(effect)
WITH claim, row
MATCH (passage:Passage {id: row.passage})
MERGE (claim)-[:READ_FROM]->(passage)
