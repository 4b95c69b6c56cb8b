MERGE (document:Document {id: $id})
  ON CREATE SET document.name = $name, document.versions = 0, document.state = 'removed'
SET document.lock = true
REMOVE document.lock
WITH document
OPTIONAL MATCH (document)-[:HAS_VERSION]->(version:CurrentVersion)
RETURN document.versions AS versions, document.state AS state, version.fingerprint AS fingerprint
