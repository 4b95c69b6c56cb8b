MATCH (answer:Answer) WHERE answer.asked_at IS NOT NULL
WITH answer ORDER BY answer.asked_at DESC SKIP $skip LIMIT $limit
RETURN answer.findings AS findings, answer.narrative AS narrative,
       COLLECT { MATCH (answer)-[cites:CITES]->(evidence) RETURN evidence.id ORDER BY cites.number } AS evidence
