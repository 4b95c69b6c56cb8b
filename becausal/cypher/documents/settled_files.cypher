UNWIND $files AS wanted
MATCH (file:SourceFile {id: wanted.id}) WHERE file.settled IN wanted.marks
MATCH (file)<-[link:READ_FROM]-(document:Document) WHERE link.hash = last(file.hashes)
WITH file, collect(document) AS documents
WHERE all(document IN documents WHERE document.state = 'current')
RETURN file.name AS file, [document IN documents | document.name] AS documents
