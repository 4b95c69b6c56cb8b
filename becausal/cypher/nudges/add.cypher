MERGE (nudge:Nudge {id: $nudge.id})
WITH nudge WHERE nudge.topic IS NULL
SET nudge:Sealed, nudge = $nudge
WITH nudge
CALL (nudge) {
  MATCH (engagement:Engagement {id: $engagement})
  CREATE (engagement)-[:GENERATED_NUDGE]->(nudge)
}
CALL (nudge) {
  MATCH (cause:Reassessment|Alert|PolicyAlert|AccuracyRecord) WHERE cause.id IN $triggered_by
  CREATE (nudge)-[:TRIGGERED_BY]->(cause)
}
CALL (nudge) {
  MATCH (hypothesis:Hypothesis) WHERE hypothesis.id IN $recommends
  CREATE (nudge)-[:RECOMMENDS]->(hypothesis)
}
CALL (nudge) {
  MATCH (ground:Belief|AccuracyRecord|Observation|Experience|Alert) WHERE ground.id IN $informed_by
  CREATE (nudge)-[:INFORMED_BY]->(ground)
}
CALL (nudge) {
  MATCH (earlier:Nudge) WHERE earlier.id IN $replaces
  SET earlier.id = earlier.id
  WITH earlier WHERE earlier.state IN $open
  SET earlier.state = 'superseded', earlier.send_at = null
  CREATE (nudge)-[:REPLACES]->(earlier)
}
RETURN nudge.id AS id
