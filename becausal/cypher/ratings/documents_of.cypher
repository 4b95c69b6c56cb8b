UNWIND $versions AS id
MATCH (document:Document)-[:HAS_VERSION]->(:DocumentVersion {id: id})
RETURN id AS version, document.id AS document
