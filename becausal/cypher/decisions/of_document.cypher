MATCH (:Document {id: $document})-[:HAS_VERSION]->(:DocumentVersion)<-[:IMPORTED_FROM]-(decision:Decision)
REMOVE decision.fingerprint
RETURN decision.id AS id
