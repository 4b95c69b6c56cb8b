// The given decisions, or else the nearest, each with its nearest passage. A search by meaning alone is this one call.
CALL () {
  UNWIND $reach AS reach
  CALL db.index.vector.queryNodes('decision_meaning', reach, $vector) YIELD node, score
  MATCH (d)-[:CONTAINS]->(node) WHERE NOT d.automatic
  WITH d, max(score) AS score ORDER BY score DESC LIMIT $limit
  RETURN d
  UNION ALL
  UNWIND $nodes AS node MATCH (d) WHERE elementId(d) = node RETURN d
}
CALL (d) {
  MATCH (d)-[:CONTAINS]->(passage)
  WITH passage, 2 * vector.similarity.cosine(passage.embedding, $vector) - 1 AS similarity
  ORDER BY similarity DESC LIMIT 1
  RETURN passage.text AS excerpt, similarity
}
RETURN collect(d {
  .id, .key, .type, .status, .is_exception, .policy, .policy_version, .policy_rule, excerpt, similarity,
  title: d.heading, decided_at: d.decided_at.epochMillis, outcome: d.current_outcome,
  turned_out: d.verdict, turned_out_note: d.verdict_note,
  later: [(d)<-[link:SUPERSEDES|POSSIBLY_SUPERSEDES]-(o) WHERE NOT o.status IN ['proposed', 'rejected'] |
          [type(link), o {.id, .key, title: o.heading, decided_at: o.decided_at.epochMillis}]]
}) AS rows
