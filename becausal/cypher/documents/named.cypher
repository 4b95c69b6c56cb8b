// A name, an id, or a source and a name joined by a slash.
CALL () {
  MATCH (document:Document) WHERE document.name IN $tails RETURN document
  UNION
  MATCH (document:Document {id: $name}) RETURN document
}
MATCH (source:Source)-[:CONTAINS]->(document)
WHERE ($source IS NULL OR source.name = $source)
  AND $name IN [document.id, document.name, source.name + '/' + document.name, source.name]
RETURN document.id AS id
ORDER BY source.name
