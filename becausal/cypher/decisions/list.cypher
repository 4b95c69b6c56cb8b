MATCH (d:Decision)
WHERE d.decided_at >= $since AND d.decided_at < $before
  AND ($include_automatic OR NOT d.automatic)
  AND ($type IS NULL OR d.type = $type) AND ($status IS NULL OR d.status = $status)
  AND ($policy IS NULL OR d.policy = $policy)
  AND ($actor IS NULL OR EXISTS { (d)-[:DECIDED_BY]->(:Actor {id: $actor}) })
  AND ($entity IS NULL OR EXISTS { (d)-[:ABOUT]->(:Entity {id: $entity}) })
  AND ($based_on IS NULL OR EXISTS { (d)-[:BASED_ON]->(record) WHERE record.id = $based_on })
RETURN d.id AS id ORDER BY d.decided_at DESC, d.key SKIP $skip LIMIT $limit
