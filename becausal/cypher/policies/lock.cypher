MERGE (policy:Policy {id: $id})
  ON CREATE SET policy.name = $name, policy.latest = 0
SET policy.lock = true
REMOVE policy.lock
