MATCH (engagement:Engagement {id: $engagement.id})
SET engagement = $engagement
WITH engagement
// Parts that stay keep their nodes, and so the replies and changes that point at them.
CALL (engagement) {
  MATCH (engagement)-[:INCLUDES]->(:Hypothesis)-[:EXPECTS]->(expectation)
  DETACH DELETE expectation
}
CALL (engagement) {
  MATCH (engagement)-[:INCLUDES]->(part) WHERE NOT part.id IN $parts
  DETACH DELETE part
}
CALL (engagement) {
  MATCH (engagement)-[:INCLUDES*0..1]->()-[link]->() WHERE type(link) IN $rewritten
  DELETE link
}
CALL (engagement) {
  MATCH (model:WorldModel {id: $model})
  CREATE (engagement)-[:USED]->(model)
}
CALL (engagement) {
  UNWIND $entities AS row
  MERGE (entity:Entity {id: row.id}) ON CREATE SET entity = row
  SET entity.kind = coalesce(entity.kind, row.kind)
  CREATE (engagement)-[:ABOUT]->(entity)
}
CALL (engagement) {
  UNWIND $outcomes AS row
  MERGE (outcome:Outcome {id: row.node.id})
  SET outcome = row.node
  MERGE (engagement)-[:INCLUDES]->(outcome)
  WITH outcome, row
  MATCH (metric:Metric {id: row.metric})
  CREATE (outcome)-[:MEASURED_BY]->(metric)
}
CALL (engagement) {
  UNWIND $constraints AS row
  MERGE (bound:`Constraint` {id: row.node.id})
  SET bound = row.node
  MERGE (engagement)-[:INCLUDES]->(bound)
  WITH bound, row
  MATCH (outcome:Outcome {id: row.outcome})
  CREATE (bound)-[:GUARDS]->(outcome)
}
CALL (engagement) {
  UNWIND $stakeholders AS row
  MERGE (stakeholder:Stakeholder {id: row.node.id})
  SET stakeholder = row.node
  MERGE (engagement)-[:INCLUDES]->(stakeholder)
  WITH stakeholder, row
  MATCH (outcome:Outcome) WHERE outcome.id IN row.outcomes
  CREATE (stakeholder)-[:CARES_ABOUT]->(outcome)
}
