MATCH (engagement:Engagement {id: $engagement})
CREATE (engagement)-[:GENERATED_BELIEF]->(belief:Belief)
SET belief = $belief
WITH engagement, belief
CALL (engagement, belief) {
  MATCH (engagement)-[:ABOUT]->(entity)
  CREATE (belief)-[:APPLIES_TO]->(entity)
}
CALL (belief) {
  MATCH (hypothesis:Hypothesis {id: $bundle})
  CREATE (belief)-[:MITIGATED_BY]->(hypothesis)
}
