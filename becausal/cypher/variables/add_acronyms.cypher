MATCH (version:DocumentVersion {id: $version})
UNWIND $acronyms AS row
MERGE (acronym:Acronym {id: row.id})
SET acronym += row
MERGE (acronym)-[:DEFINED_IN]->(version)
