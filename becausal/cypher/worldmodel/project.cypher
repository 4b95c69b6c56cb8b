// From each effect to its causes, so that a walk from the outcomes ends up at their levers.
MATCH (:WorldModel {id: $version})-[:INCLUDES]->(effect:ModelVariable)
OPTIONAL MATCH (effect)<-[arrow:INCREASES|DECREASES|AFFECTS]-(cause)
WITH effect, cause, arrow ORDER BY effect.position, cause.position
RETURN gds.graph.project(
  $name, effect, cause, {relationshipProperties: {confidence: arrow.confidence}},
  {undirectedRelationshipTypes: $undirected, readConcurrency: 1}
)
