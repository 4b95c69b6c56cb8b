MATCH (:Source {id: $id})-[:CONTAINS]->(document:Document {state: 'current'})-[:READ_FROM]->(file:SourceFile)
RETURN document.name AS document, file.name AS file
ORDER BY document
