MATCH (decision:Decision {id: $id})
SET decision.entries = decision.entries + 1
CREATE (decision)-[:TURNED_OUT]->(outcome:DecisionOutcome:Sealed)
SET outcome = $outcome, outcome.number = decision.entries
WITH decision, outcome
CALL (outcome) {
  UNWIND $based_on AS node
  MATCH (record) WHERE elementId(record) = node
  CREATE (outcome)-[:BASED_ON]->(record)
}
MATCH (decision)-[:TURNED_OUT]->(last)
WITH decision, last ORDER BY last.observed_at DESC, last.number DESC LIMIT 1
SET decision.verdict = last.verdict, decision.verdict_note = last.note
