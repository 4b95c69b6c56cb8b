MATCH (approval:Approval) WHERE approval.id IN $ids
OPTIONAL MATCH (ruling:ApprovalRuling)-[:SETTLES]->(approval)
OPTIONAL MATCH (approval)-[:UNDER]->(version:PolicyVersion)
RETURN approval, ruling, version.name AS policy, version.version AS policy_version
