MATCH (:Source {id: $id})-[:HAS_FILE]->(file:SourceFile)
WHERE file.stamp IS NOT NULL
RETURN file.name AS name, file.stamp AS stamp, file.stamped_hash AS hash
