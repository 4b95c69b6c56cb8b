MATCH (decision:Decision {id: $id})
SET decision.entries = decision.entries + 1, decision += $standing
CREATE (decision)-[:AMENDED_BY]->(amendment:Amendment:Sealed)
SET amendment = $amendment, amendment.number = decision.entries
WITH decision, amendment
CALL (decision) {
  MATCH (decision)-[flag:POSSIBLY_SUPERSEDES]-() WHERE decision.status <> 'accepted'
    AND (endNode(flag) = decision OR decision.status <> 'superseded')
  DELETE flag
}
MATCH (later:Decision {id: $superseded_by})
CREATE (amendment)-[:SUPERSEDED_BY]->(later)
MERGE (later)-[:SUPERSEDES]->(decision)
