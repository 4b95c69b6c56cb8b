// MERGE, so that of two requests under one key the second finds the first.
MERGE (approval:Approval {id: $approval.id})
  ON CREATE SET approval = $approval, approval:Sealed, approval.fresh = true
WITH approval, approval.fresh IS NOT NULL AS added
REMOVE approval.fresh
WITH approval, added
OPTIONAL MATCH (version:PolicyVersion {id: $version}) WHERE added
FOREACH (_ IN CASE WHEN version IS NULL THEN [] ELSE [1] END | CREATE (approval)-[:UNDER]->(version))
RETURN added
