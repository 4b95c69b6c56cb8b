// Returns only the evidence that is new, which is what must be sealed.
// The lock keeps a quote from being written while its version is being erased.
UNWIND $rows AS row
MATCH (version:DocumentVersion {id: row.version})
SET version.lock = true
REMOVE version.lock
WITH version, row WHERE version.erased IS NULL
MERGE (evidence:Evidence {id: row.evidence.id})
WITH version, evidence, row WHERE evidence.start IS NULL
SET evidence:Sealed, evidence += row.evidence
CREATE (evidence)-[:QUOTES]->(version)
RETURN evidence.id AS id
