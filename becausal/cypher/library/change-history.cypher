// Who changed a node, and when: the audit entries that name it or sealed it, the oldest first.
// @text id : The node's id, such as pricing-v1.
MATCH (entry:AuditEntry)
WHERE $id IN entry.subjects OR (entry)-[:SEALS]->(:Sealed {id: $id})
RETURN entry.sequence AS sequence, entry.at AS at, entry.actor AS actor, entry.action AS action,
       entry.details AS details
ORDER BY sequence
