// One statement reads the head last, so an entry appended meanwhile is not taken for a stray.
OPTIONAL MATCH (entry:AuditEntry) WHERE entry.sequence IS NULL OR entry.sequence < 1
WITH count(entry) AS unnumbered
OPTIONAL MATCH (entry:AuditEntry)
WITH unnumbered, max(entry.sequence) AS highest
OPTIONAL MATCH (head:AuditHead {id: 'head'})
RETURN unnumbered > 0 OR coalesce(highest, 0) > coalesce(head.sequence, 0) AS outside,
       COLLECT {
         MATCH (record:Sealed) WHERE NOT EXISTS { (:AuditEntry)-[:SEALS]->(record) }
         RETURN record.id LIMIT $limit
       } AS unsealed
