MATCH (approval:Approval {id: $id})
SET approval.lock = true
REMOVE approval.lock
WITH approval
RETURN [(decision:Decision)-[:AUTHORISED_BY]->(approval) | decision.id] AS used_by
