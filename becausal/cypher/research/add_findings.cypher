// Returns only the findings that are new, which are what must be sealed. A quote erased meanwhile gives none.
MATCH (step:PlanStep {id: $step})
UNWIND $findings AS row
MATCH (evidence:Evidence {id: row.evidence}) WHERE evidence.quote IS NOT NULL
MERGE (finding:Finding {id: row.finding.id})
MERGE (step)-[:FOUND]->(finding)
WITH finding, evidence, row WHERE finding.side IS NULL
SET finding:Sealed, finding += row.finding
CREATE (finding)-[:CITES]->(evidence)
RETURN finding.id AS id
