MATCH (source:Source)-[:CONTAINS]->(document:Document)
WHERE $source IS NULL OR source.name = $source
RETURN document.id AS id
ORDER BY source.name, document.name SKIP $skip LIMIT $limit
