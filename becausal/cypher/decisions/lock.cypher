MATCH (decision:Decision {id: $id})
SET decision.entries = decision.entries
