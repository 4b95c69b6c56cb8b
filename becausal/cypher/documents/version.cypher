MATCH (source:Source)-[:CONTAINS]->(document:Document)-[:HAS_VERSION]->(version:DocumentVersion {id: $id})
WHERE version.text IS NOT NULL
RETURN source.name AS source, document.name AS name, properties(version) AS version,
       COLLECT {
         MATCH (version)-[:CONTAINS]->(section:Section)
         RETURN section {.title, .level, .start, .end} ORDER BY section.start, section.level
       } AS sections
