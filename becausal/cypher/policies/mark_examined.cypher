MATCH (policy:Policy {id: $id, latest: $version})
SET policy.examined_at = $at
