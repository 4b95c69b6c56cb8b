// The latest decisions about the case's entities, however differently they are worded.
MATCH (entity:Entity) WHERE entity.id IN $entities
CALL (entity) {
  MATCH (entity)<-[:ABOUT]-(d) WHERE d.decided_at < $before
  RETURN d ORDER BY d.decided_at DESC LIMIT $limit
}
RETURN collect(DISTINCT elementId(d)) AS nodes
