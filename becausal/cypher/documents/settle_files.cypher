// A link outlasts the document's stay in the file, so that erasure finds every original that held it.
MATCH (source:Source {id: $source})
UNWIND $files AS done
MERGE (file:SourceFile {id: done.id}) ON CREATE SET file.name = done.name
MERGE (source)-[:HAS_FILE]->(file)
SET file.settled = done.mark,
    file.hashes = [hash IN coalesce(file.hashes, []) WHERE hash <> done.hash] + done.hash
WITH file, done
UNWIND done.documents AS id
MATCH (document:Document {id: id})
MERGE (document)-[link:READ_FROM]->(file)
SET link.hash = done.hash
