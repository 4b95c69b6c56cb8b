UNWIND $ids AS id
MATCH (remedy:Remedy {id: id})-[:STATED_IN]->(evidence:Evidence)
RETURN remedy, evidence.id AS evidence
