UNWIND $rows AS row
MATCH (evidence:Evidence {id: row.evidence})
MERGE (remedy:Remedy {id: row.remedy.id})
SET remedy += row.remedy
MERGE (remedy)-[:STATED_IN]->(evidence)
FOREACH (target IN row.variables |
  MERGE (variable:Variable {id: target.id}) ON CREATE SET variable.name = target.name
  MERGE (remedy)-[:TARGETS]->(variable))
