UNWIND $rows AS row
MATCH (document:Document {id: row.id})
SET document.independent_source = row.source
