MATCH (engagement:Engagement)-[:LED_TO]->(implementation)-[:TRACKS]->(decision)-[:IMPLEMENTS]->(hypothesis)
WHERE engagement.id IN $ids
RETURN engagement.id AS engagement, implementation {
  .id, .chosen_on, .chosen_by, .score, .reassess_after, .reassess_on,
  hypothesis: hypothesis.name,
  decision: decision.id,
  predictions: COLLECT { MATCH (implementation)-[link:FROZE]->(prediction) RETURN prediction.id ORDER BY link.position },
  changes: COLLECT { MATCH (implementation)-[:CHANGED_BY]->(change) RETURN change ORDER BY change.position },
  reassessments: COLLECT {
    MATCH (reassessment:Reassessment)-[:ASSESSES]->(implementation)
    RETURN reassessment {
      .*,
      records: COLLECT { MATCH (reassessment)-[link:FOUND]->(record) RETURN record.id ORDER BY link.position },
      beliefs: [(belief:Belief)-[:DERIVED_FROM]->(reassessment) | belief.id],
      nudges: [(nudge:Nudge)-[:TRIGGERED_BY]->(reassessment) | nudge.id],
      draft: [(reassessment)-[:OPENED]->(draft) | draft.id][0]
    } AS item ORDER BY reassessment.position
  }
} AS implementation
