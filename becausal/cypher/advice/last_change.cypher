// Asking and researching change no document, claim or variable, so their own entries are passed over.
MATCH (entry:AuditEntry)
WHERE entry.sequence > 0 AND NOT entry.action STARTS WITH 'answer.' AND NOT entry.action STARTS WITH 'research.'
RETURN entry.id AS id ORDER BY entry.sequence DESC LIMIT 1
