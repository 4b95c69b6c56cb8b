MATCH (watch:Watch {id: $watch})
MERGE (alert:Alert {id: $alert.id})
SET alert = $alert
MERGE (alert)-[:BREACHES]->(watch)
WITH alert
MATCH (signal:Signal {id: $signal})
CALL (alert) {
  MATCH (alert)-[earlier:TRIGGERED_BY]->()
  DELETE earlier
}
CREATE (alert)-[:TRIGGERED_BY]->(signal)
