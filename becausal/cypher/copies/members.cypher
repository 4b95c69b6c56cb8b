UNWIND $documents AS id
MATCH (document:Document {id: id})-[:HAS_VERSION]->(version:DocumentVersion)
WHERE version.number = document.versions
RETURN document.id AS id, document.name AS name, version.date AS date,
       coalesce(document.marked_summary, version.is_summary) AS is_summary,
       [(document)-[:COPY_OF]-(other:Document) | other.id] AS copies
