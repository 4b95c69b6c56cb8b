// From each effect to its causes, so that a walk from the outcomes ends up at their levers.
MATCH (:WorldModel {id: $version})-[:INCLUDES]->(effect:ModelVariable)
OPTIONAL MATCH (effect)<-[arrow:INCREASES|DECREASES|AFFECTS]-(cause)
WITH effect, cause, arrow.confidence * CASE arrow.sources WHEN 0 THEN 1 ELSE arrow.sources END AS weight
ORDER BY effect.position, cause.position
RETURN gds.graph.project(
  $name, effect, cause, {relationshipProperties: {weight: weight}},
  {undirectedRelationshipTypes: $undirected, readConcurrency: 1}
)
