MATCH (engagement:Engagement {id: $engagement}), (source:Reply|Reassessment {id: $source})
OPTIONAL MATCH (earlier:Experience {id: $experience.id})
DETACH DELETE earlier
CREATE (engagement)-[:GENERATED_EXPERIENCE]->(experience:Experience)-[:DERIVED_FROM]->(source)
SET experience = $experience
WITH experience
MATCH (entity:Entity) WHERE entity.id IN $entities
CREATE (experience)-[:ABOUT]->(entity)
