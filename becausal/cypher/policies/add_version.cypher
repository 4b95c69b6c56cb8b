MATCH (policy:Policy {id: $policy})
OPTIONAL MATCH (policy)-[:HAS_VERSION]->(previous:PolicyVersion {version: policy.latest})
OPTIONAL MATCH (adopted:PolicyProposal {id: $proposal})
CREATE (policy)-[:HAS_VERSION]->(version:PolicyVersion:Sealed)
SET version = $version, policy.latest = $version.version, policy.examined_at = null
FOREACH (_ IN CASE WHEN previous IS NULL THEN [] ELSE [1] END | CREATE (version)-[:REPLACES]->(previous))
FOREACH (_ IN CASE WHEN adopted IS NULL THEN [] ELSE [1] END | CREATE (version)-[:ADOPTS]->(adopted))
WITH previous
MATCH (waiting:PolicyProposal {state: 'open'})-[:AMENDS]->(previous)
SET waiting.state = 'outdated'
