// Every saved state of the document's file: any of them may hold its text.
MATCH (document:Document {id: $id})
UNWIND COLLECT { MATCH (document)-[:READ_FROM]->(file:SourceFile) UNWIND file.hashes AS hash RETURN hash }
     + COLLECT { MATCH (document)-[:HAS_VERSION]->(version:DocumentVersion) RETURN version.file_hash } AS hash
RETURN DISTINCT hash
