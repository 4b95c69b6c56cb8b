UNWIND $variables AS row
MATCH (variable:Variable {id: row.id}) WHERE variable.name <> row.name
SET variable.name = row.name
