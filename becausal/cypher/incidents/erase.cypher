MATCH (version:DocumentVersion) WHERE version.id IN $versions
CALL (version) {
  MATCH (version)<-[:QUOTES]-(:Evidence)<-[:STATED_IN]-(found:Incident|Remedy)
  RETURN found
  UNION
  MATCH (version)<-[:DEFINED_IN]-(found:Acronym)
  RETURN found
}
WITH found, [(found)-[:TARGETS]->(variable) | variable.id] AS targets
DETACH DELETE found
WITH targets
UNWIND targets AS id
RETURN DISTINCT id
