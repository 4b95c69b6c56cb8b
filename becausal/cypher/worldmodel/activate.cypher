MATCH (model:WorldModel {id: $version})
CALL (model) {
  MATCH (active:WorldModel {active_in: model.domain})
  SET active.status = 'retired', active.active_in = null
  MERGE (model)-[:REPLACES]->(active)
}
SET model.status = 'active', model.active_in = model.domain
