MATCH (approval:Approval {id: $id})
CREATE (ruling:ApprovalRuling:Sealed)-[:SETTLES]->(approval)
SET ruling = $ruling
