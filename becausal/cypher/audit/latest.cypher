MATCH (entry:AuditEntry)
WHERE entry.sequence > 0 AND ($subject IS NULL OR $subject IN entry.subjects)
RETURN properties(entry) AS entry
ORDER BY entry.sequence DESC SKIP $skip LIMIT $limit
