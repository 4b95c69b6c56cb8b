UNWIND $steps AS row
MATCH (step:PlanStep {id: row.id})
SET step += row {.state, .result, .weighed}
WITH step, row
MATCH (document:Document {id: row.document_id})
CREATE (step)-[:RETURNED]->(document)
