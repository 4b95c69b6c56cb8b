MATCH (source:Source)
WHERE $id IS NULL OR source.id = $id
RETURN properties(source) AS source, COUNT { (source)-[:CONTAINS]->(:Document {state: 'current'}) } AS documents
ORDER BY source.name
