// One branch has a start, and reads an index. The whole filter is then applied to what it finds.
CALL () {
  UNWIND $among AS node MATCH (d:Decision) WHERE elementId(d) = node RETURN d
  UNION ALL
  MATCH (:Entity {id: $start.entity})<-[:ABOUT]-(d) RETURN d
  UNION ALL
  MATCH (fact:Fact)<-[:HAS_FACT]-(d) USING INDEX fact:Fact(name, text)
  WHERE fact.name = $start.fact AND fact.text IN coalesce($start.texts, []) RETURN d
  UNION ALL
  MATCH (fact:Fact)<-[:HAS_FACT]-(d) USING INDEX fact:Fact(name, number)
  WHERE fact.name = $start.name AND fact.number >= $start.low AND fact.number <= $start.high RETURN d
  UNION ALL
  MATCH (d:Decision {type: $start.type}) RETURN d
  UNION ALL
  MATCH (d:Decision) WHERE d.decided_at >= $start.since AND d.decided_at < $before RETURN d
}
WITH DISTINCT d
WHERE d:CurrentDecision AND ($automatic OR NOT d.automatic) AND ($type IS NULL OR d.type = $type)
  AND d.decided_at >= $since AND d.decided_at < $before
  AND ($entity IS NULL OR $entity IN [(d)-[:ABOUT]->(entity) | entity.id])
  AND all(wanted IN $facts WHERE any(fact IN [(d)-[:HAS_FACT]->(held) | held]
          WHERE fact.name = wanted.fact AND fact.text IN wanted.texts))
  AND all(wanted IN $ranges WHERE any(fact IN [(d)-[:HAS_FACT]->(held) | held]
          WHERE fact.name = wanted.name AND wanted.low <= fact.number <= wanted.high))
WITH d LIMIT $limit
RETURN collect(elementId(d)) AS nodes
