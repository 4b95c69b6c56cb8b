MATCH (document:Document)-[:HAS_VERSION]->(version:DocumentVersion {id: $version})
RETURN version.file_hash AS file_hash, document.independent_source AS independent_source
