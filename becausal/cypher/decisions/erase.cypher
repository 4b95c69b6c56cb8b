MATCH (decision:Decision) WHERE decision.id IN $ids
SET decision.erased = true, decision.heading = decision.key
REMOVE decision.title, decision.rationale, decision.reasoning, decision.alternatives, decision.salt
WITH decision
MATCH (decision)-[:AMENDED_BY]->(amendment:Amendment) WHERE amendment.changes IS NOT NULL
SET amendment.erased = true
REMOVE amendment.changes, amendment.salt
RETURN amendment.id AS id
