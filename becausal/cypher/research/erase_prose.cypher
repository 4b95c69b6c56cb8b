// A language model may have repeated any text that it was shown, so all that it wrote in the inquiry goes.
MATCH (version:DocumentVersion) WHERE version.id IN $versions
CALL (version) {
  MATCH (version)<-[:QUOTES]-(:Evidence)<-[:CITES]-(:Finding)<-[:FOUND]-(step) RETURN step
  UNION
  MATCH (version)<-[:HAS_VERSION]-()<-[:RETURNED]-(step:PlanStep) RETURN step
}
MATCH (step)<-[:PLANNED]-()-[:ARGUES]->(inquiry)
WITH DISTINCT inquiry
CALL (inquiry) {
  MATCH (inquiry)<-[:ARGUES]-()-[:PLANNED]->(step) WHERE step.engine <> $keyless AND step.origin <> 'plan'
  SET step.description = $erased, step.why_tool = $erased, step.why_query = $erased, step.arguments = '{}'
}
CALL (inquiry) {
  MATCH (inquiry)<-[:ARGUES]-()-[:STATES]->(statement)
  DETACH DELETE statement
}
MATCH (inquiry)<-[:ARGUES]-()<-[:WEIGHS]-()-[:STATES]->(statement)
WHERE statement.engine <> $keyless AND statement.text IS NOT NULL
WITH DISTINCT statement
REMOVE statement.text, statement.salt
RETURN statement.id AS id
