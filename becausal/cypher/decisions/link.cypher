UNWIND $rows AS row
MATCH (decision:Decision {id: row.id})
CALL (decision, row) {
  UNWIND row.precedents AS given
  MATCH (precedent:Decision {id: given.id})
  CREATE (decision)-[link:FOLLOWED]->(precedent) SET link = given.link
}
CALL (decision, row) {
  UNWIND row.based_on AS node
  MATCH (record) WHERE elementId(record) = node
  CREATE (decision)-[:BASED_ON]->(record)
}
CALL (decision, row) {
  MATCH (policy:PolicyVersion {id: row.policy})
  FOREACH (_ IN CASE WHEN decision.is_exception THEN [1] ELSE [] END | CREATE (decision)-[:EXCEPTION_TO]->(policy))
  FOREACH (_ IN CASE WHEN decision.is_exception THEN [] ELSE [1] END | CREATE (decision)-[:APPLIED]->(policy))
}
CALL (decision, row) {
  MATCH (approval:Approval) WHERE approval.id IN row.approvals
  CREATE (decision)-[:AUTHORISED_BY]->(approval)
}
CALL (decision, row) {
  MATCH (version:DocumentVersion {id: row.version})
  CREATE (decision)-[:IMPORTED_FROM]->(version)
}
