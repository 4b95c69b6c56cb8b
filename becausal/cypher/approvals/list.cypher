MATCH (approval:Approval)
OPTIONAL MATCH (ruling:ApprovalRuling)-[:SETTLES]->(approval)
OPTIONAL MATCH (approval)-[:UNDER]->(version:PolicyVersion)
WITH approval, ruling, version
WHERE ($name IS NULL OR version.name = $name)
  AND ($state IS NULL OR $state =
       coalesce(ruling.state, CASE WHEN approval.expires_at <= $now THEN 'expired' ELSE 'pending' END))
RETURN approval, ruling, version.name AS policy, version.version AS policy_version
ORDER BY approval.requested_at DESC, approval.id SKIP $skip LIMIT $limit
