UNWIND $variables AS row
MERGE (variable:Variable {id: row.id})
SET variable.name = row.name
