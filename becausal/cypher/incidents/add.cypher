UNWIND $rows AS row
MATCH (heading:Evidence {id: row.heading})
CREATE (incident:Incident)-[:STATED_IN]->(heading)
SET incident = row.incident
WITH incident, row
CALL (incident, row) {
  MATCH (impact:Evidence) WHERE impact.id IN row.impact
  CREATE (incident)-[:HAD_IMPACT]->(impact)
}
CALL (incident, row) {
  MATCH (duration:Evidence {id: row.duration})
  CREATE (incident)-[:LASTED]->(duration)
}
CALL (incident, row) {
  MATCH (trigger:Claim {id: row.trigger})
  CREATE (incident)-[:SET_OFF_BY]->(trigger)
}
CALL (incident, row) {
  MATCH (fix:Remedy) WHERE fix.id IN row.fixes
  CREATE (incident)-[:FIXED_BY]->(fix)
}
CALL (incident, row) {
  MATCH (action:Remedy) WHERE action.id IN row.follow_ups
  CREATE (incident)-[:FOLLOWED_UP_BY]->(action)
}
