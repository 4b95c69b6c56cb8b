MATCH (engagement:Engagement)-[:GENERATED_EXPERIENCE]->(experience)
WITH engagement, experience, 2 * vector.similarity.cosine(experience.embedding, $vector) - 1 AS cosine,
  EXISTS { MATCH (experience)-[:ABOUT]->(entity) WHERE entity.id IN $entities } AS shares
WHERE shares OR cosine >= $least OR engagement.id = $engagement
WITH engagement, experience ORDER BY cosine DESC, experience.id LIMIT $top
RETURN experience {
  .id, .gist, .learned_on, engagement: engagement.id,
  entities: COLLECT { MATCH (experience)-[:ABOUT]->(entity) RETURN entity.name ORDER BY entity.key }
} AS experience
