// Each edge is a node, to which evidence links, and also an arrow between its variables, for path queries.
MATCH (model:WorldModel {id: $version})
UNWIND $rows AS row
MATCH (cause:ModelVariable {id: row.cause})
MATCH (effect:ModelVariable {id: row.effect})
CREATE (model)-[:INCLUDES]->(edge:CausalEdge), (edge)-[:CAUSE]->(cause), (edge)-[:EFFECT]->(effect)
SET edge = row.edge
WITH edge, cause, effect, row, edge {.version, .strength, .confidence, .sources, .delayed} AS traits
FOREACH (_ IN CASE edge.sign WHEN '+' THEN [1] ELSE [] END |
  CREATE (cause)-[arrow:INCREASES]->(effect) SET arrow = traits)
FOREACH (_ IN CASE edge.sign WHEN '-' THEN [1] ELSE [] END |
  CREATE (cause)-[arrow:DECREASES]->(effect) SET arrow = traits)
FOREACH (_ IN CASE WHEN edge.sign IS NULL THEN [1] ELSE [] END |
  CREATE (cause)-[arrow:AFFECTS]->(effect) SET arrow = traits)
FOREACH (found IN row.checks | CREATE (edge)-[:CHECKED_BY]->(check:DataCheck) SET check = found)
WITH edge, row
CALL (edge, row) {
  UNWIND row.moderators AS id
  MATCH (moderator:ModelVariable {id: id})
  CREATE (edge)-[:MODERATED_BY]->(moderator)
}
CALL (edge, row) {
  UNWIND row.supporting AS cited
  MATCH (evidence:Evidence {id: cited.evidence})
  CREATE (edge)-[link:SUPPORTED_BY]->(evidence)
  SET link = cited.link
}
CALL (edge, row) {
  UNWIND row.opposing AS cited
  MATCH (evidence:Evidence {id: cited.evidence})
  CREATE (edge)-[link:CONTRADICTED_BY]->(evidence)
  SET link = cited.link
}
