MATCH (engagement:Engagement {id: $id})
UNWIND $rows AS row
MERGE (hypothesis:Hypothesis {id: row.node.id})
SET hypothesis = row.node
MERGE (engagement)-[:INCLUDES]->(hypothesis)
WITH collect({hypothesis: hypothesis, row: row}) AS saved
UNWIND saved AS each
WITH each.hypothesis AS hypothesis, each.row AS row
CALL (hypothesis, row) {
  UNWIND row.expects AS expected
  MATCH (outcome:Outcome {id: expected.outcome})
  CREATE (hypothesis)-[:EXPECTS]->(expectation:Expectation)-[:ABOUT]->(outcome)
  SET expectation = expected.node
  WITH expectation, expected
  MATCH (edge:CausalEdge) WHERE edge.id IN expected.edges
  CREATE (expectation)-[:USED]->(edge)
}
CALL (hypothesis, row) {
  MATCH (part:Hypothesis) WHERE part.id IN row.combines
  CREATE (hypothesis)-[:COMBINES]->(part)
}
CALL (hypothesis, row) {
  MATCH (kept:`Constraint`) WHERE kept.id IN row.keeps
  CREATE (hypothesis)-[:KEEPS]->(kept)
}
CALL (hypothesis, row) {
  MATCH (broken:`Constraint`) WHERE broken.id IN row.breaks
  CREATE (hypothesis)-[:BREAKS]->(broken)
}
CALL (hypothesis, row) {
  MATCH (remedy:Remedy {id: row.remedy})
  CREATE (hypothesis)-[:BASED_ON]->(remedy)
}
