MATCH (decision:Decision {id: $id})
SET decision.fingerprint = $fingerprint
