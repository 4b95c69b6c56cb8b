CREATE (engagement:Engagement {id: $id})
WITH engagement
CALL (engagement) {
  MATCH (origin:Answer|Nudge|Engagement {id: $based_on})
  CREATE (engagement)-[:BASED_ON]->(origin)
}
