MATCH (:Document {id: $id})-[:HAS_VERSION]->(version:DocumentVersion)
WHERE version.erased IS NULL
// First, to take the lock that writers of quotes wait for.
SET version.erased = true
WITH version
CALL (version) {
  MATCH (version)<-[:QUOTES]-(:Evidence)<-[:STATED_IN]-(claim:Claim)
  WITH claim, [(claim)-[:CAUSE|EFFECT]->(variable:Variable) | variable.id] AS variables
  DETACH DELETE claim
  RETURN collect(variables) AS variables
}
CALL (version) {
  MATCH (version)-[:CONTAINS]->(part:Passage|Section)
  DETACH DELETE part
}
CALL (version) {
  MATCH (version)<-[:QUOTES]-(evidence:Evidence)
  SET evidence.erased = true
  REMOVE evidence.quote, evidence.section, evidence.salt
  RETURN collect(evidence.id) AS evidence
}
REMOVE version:Uncompared, version.text, version.title, version.salt, version.sketch, version.fingerprint,
       version.page_labels
RETURN version.id AS version, evidence, variables
