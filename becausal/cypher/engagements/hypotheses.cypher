MATCH (engagement:Engagement)-[:INCLUDES]->(hypothesis:Hypothesis) WHERE engagement.id IN $ids
RETURN engagement.id AS engagement, hypothesis {
  .*,
  remedy: [(hypothesis)-[:BASED_ON]->(remedy) | remedy.id][0],
  combines: COLLECT { MATCH (hypothesis)-[:COMBINES]->(part) RETURN part.name ORDER BY part.position },
  keeps: COLLECT { MATCH (hypothesis)-[:KEEPS]->(kept) RETURN kept.name ORDER BY kept.position },
  breaks: COLLECT { MATCH (hypothesis)-[:BREAKS]->(broken) RETURN broken.name ORDER BY broken.position },
  expects: COLLECT {
    MATCH (hypothesis)-[:EXPECTS]->(expectation)-[:ABOUT]->(outcome)
    RETURN expectation {
      .points, .confidence, .sized, outcome: outcome.name,
      edges: COLLECT { MATCH (expectation)-[:USED]->(edge) RETURN [edge.cause, edge.effect] ORDER BY edge.position }
    } AS item ORDER BY expectation.position
  }
} AS part
ORDER BY hypothesis.position
