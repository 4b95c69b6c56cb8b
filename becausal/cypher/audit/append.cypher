MATCH (head:AuditHead {id: 'head'})
OPTIONAL MATCH (last:AuditEntry {sequence: $entry.sequence - 1})
CREATE (entry:AuditEntry)
SET entry = $entry, head.sequence = $entry.sequence, head.hash = $entry.hash
FOREACH (_ IN CASE WHEN last IS NULL THEN [] ELSE [1] END | CREATE (last)-[:NEXT]->(entry))
WITH entry
UNWIND $seals AS seal
MATCH (record:Sealed {id: seal.record})
CREATE (entry)-[link:SEALS]->(record)
SET link = seal.properties
