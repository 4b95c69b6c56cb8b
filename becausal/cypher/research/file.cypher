// Makes these the dossier's findings. A summary that was written of others no longer holds.
MATCH (dossier:Dossier {id: $dossier})
CALL (dossier) {
  MATCH (dossier)-[held:INCLUDES]->(finding)
  DELETE held
  WITH finding WHERE NOT EXISTS { (finding)<-[:COVERS]-() }
  REMOVE finding.number
}
CALL (dossier) {
  MATCH (dossier)-[:STATES]->(statement)
  DETACH DELETE statement
}
UNWIND $findings AS row
MATCH (finding:Finding {id: row.id})
SET finding.number = row.number
CREATE (dossier)-[:INCLUDES]->(finding)
