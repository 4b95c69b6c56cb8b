// Asking changes no document, claim or variable, so its own entries are passed over.
MATCH (entry:AuditEntry) WHERE entry.sequence > 0 AND NOT entry.action STARTS WITH 'answer.'
RETURN entry.id AS id ORDER BY entry.sequence DESC LIMIT 1
