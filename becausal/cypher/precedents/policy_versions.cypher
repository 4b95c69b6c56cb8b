// The version in force. Of a policy that is not kept here, the one that the latest decision under it names.
UNWIND $policies AS name
OPTIONAL MATCH (kept:Policy {name: name})
RETURN name, coalesce(toString(kept.latest), head(COLLECT {
  MATCH (d:Decision) WHERE d.policy = name AND d.decided_at IS NOT NULL AND d.policy_version IS NOT NULL
  RETURN d.policy_version ORDER BY d.policy DESC, d.decided_at DESC LIMIT 1
})) AS version
