MATCH (entry:AuditEntry)
WHERE entry.sequence > $after AND entry.sequence <= $until
WITH entry ORDER BY entry.sequence LIMIT $limit
RETURN properties(entry) AS entry,
       COLLECT {
         MATCH (entry)-[seal:SEALS]->(record)
         RETURN {
           seal: seal {.*, record: record.id},
           values: [field IN seal.fields | record[field]],
           words: [field IN seal.erasable | record[field]],
           salt: record.salt,
           links: [(record)-[link]->(target) WHERE type(link) IN seal.links | [type(link), target.id, properties(link)]],
           erased: CASE WHEN size(seal.erasable) = 0 THEN false
                        ELSE EXISTS { (:AuditEntry)-[:SEALS {erasure: true}]->(record) } END
         }
       } AS records
ORDER BY entry.sequence
