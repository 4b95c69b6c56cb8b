// Each version that has not been compared yet, with those whose sketches are most like its own.
MATCH (version:Uncompared)
WITH version LIMIT $limit
MATCH (document:Document)-[:HAS_VERSION]->(version)
RETURN version.id AS version, document.id AS document, version.sketch AS sketch,
       EXISTS { (document)-[:COPY_OF]-() } AS was_linked,
       COLLECT {
         MATCH (version) WHERE version:CurrentVersion AND version.sketch <> ''
         CALL db.index.fulltext.queryNodes('version_sketch', version.sketch, {limit: $nearest}) YIELD node
         WITH node WHERE node <> version
         MATCH (other:Document)-[:HAS_VERSION]->(node)
         RETURN {document: other.id, version: node.id, sketch: node.sketch}
       } AS others
