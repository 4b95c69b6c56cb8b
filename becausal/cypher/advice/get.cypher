UNWIND $ids AS id
MATCH (answer:Answer {id: id})
RETURN answer.findings AS findings, answer.narrative AS narrative,
       COLLECT { MATCH (answer)-[cites:CITES]->(evidence) RETURN evidence.id ORDER BY cites.number } AS evidence
