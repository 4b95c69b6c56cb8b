MATCH (model:WorldModel {id: $version})
UNWIND $rows AS row
CREATE (model)-[:INCLUDES]->(variable:ModelVariable)
SET variable = row.variable
WITH variable, row
CALL (variable, row) {
  UNWIND row.members AS member
  MATCH (named:Variable {id: member.id})
  CREATE (variable)-[:STANDS_FOR {name: member.name}]->(named)
}
CALL (variable, row) {
  MATCH (evidence:Evidence {id: row.defined_in})
  CREATE (variable)-[:DEFINED_IN]->(evidence)
}
CALL (variable, row) {
  MATCH (evidence:Evidence {id: row.measured_in})
  CREATE (variable)-[:MEASURED_IN]->(evidence)
}
