MATCH (:Source {id: $id})-[:CONTAINS]->(document:Document {state: 'current'})
RETURN document.name AS document, [(document)-[:READ_FROM]->(file:SourceFile) | file.name] AS files
ORDER BY document
