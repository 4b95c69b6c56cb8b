MATCH (engagement:Engagement {id: $id})
UNWIND $rows AS row
MERGE (question:ValidationQuestion {id: row.node.id})
SET question = row.node
MERGE (engagement)-[:INCLUDES]->(question)
WITH question, row
CALL (question, row) {
  MATCH (entity:Entity {id: row.entity})
  CREATE (question)-[:ABOUT]->(entity)
}
CALL (question, row) {
  UNWIND row.if_yes AS revision
  MATCH (hypothesis:Hypothesis {id: revision.hypothesis})
  CREATE (question)-[link:REVISES_IF_YES]->(hypothesis)
  SET link = revision.changes
}
CALL (question, row) {
  UNWIND row.if_no AS revision
  MATCH (hypothesis:Hypothesis {id: revision.hypothesis})
  CREATE (question)-[link:REVISES_IF_NO]->(hypothesis)
  SET link = revision.changes
}
