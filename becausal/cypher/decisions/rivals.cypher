// Those nearest in meaning to each decision, among the ones that take a stance.
MATCH (decision:CurrentDecision&Decision)-[:CONTAINS]->(opening:DecisionPassage {position: 0})
WHERE decision.id IN $ids AND decision.stances IS NOT NULL
CALL (decision, opening) {
  CALL db.index.vector.queryNodes('decision_meaning', $reach, opening.embedding) YIELD node, score
  MATCH (other:Decision)-[:CONTAINS]->(node) WHERE other <> decision
  WITH other, max(score) AS score ORDER BY score DESC LIMIT $limit
  WITH other WHERE other.stances IS NOT NULL
    AND NOT EXISTS { (decision)-[:SUPERSEDES|POSSIBLY_SUPERSEDES|LEAVES_STANDING]-(other) }
  RETURN other
}
RETURN decision {.id, .status, .decided_at, .stances} AS one, other {.id, .status, .decided_at, .stances} AS other
