UNWIND $ids AS id
CALL (id) {
  MATCH (engagement:Engagement)-[:INCLUDES]->(:Hypothesis|Outcome|ValidationQuestion {id: id}) RETURN engagement
  UNION
  MATCH (engagement:Engagement)-[:INCLUDES]->()-[:CHANGED_BY]->(:OutcomeChange {id: id}) RETURN engagement
  UNION
  MATCH (engagement:Engagement)-[:LED_TO]->(:Implementation {id: id}) RETURN engagement
  UNION
  MATCH (engagement:Engagement)-[:LED_TO]->()<-[:ASSESSES]-(:Reassessment {id: id}) RETURN engagement
}
RETURN id, engagement.id AS engagement
