UNWIND $rows AS row
MATCH (outcome:Outcome {id: row.outcome})
CREATE (outcome)-[:CHANGED_BY]->(change:OutcomeChange:Sealed)
SET change = row.node, outcome += row.now
WITH change
MATCH (reassessment:Reassessment {id: $reassessment})
CREATE (change)-[:DERIVED_FROM]->(reassessment)
