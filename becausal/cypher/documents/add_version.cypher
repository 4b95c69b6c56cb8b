MATCH (document:Document {id: $document})
MERGE (source:Source {id: $source.id}) ON CREATE SET source = $source
MERGE (file:SourceFile {id: $file.id}) ON CREATE SET file = $file
MERGE (source)-[:HAS_FILE]->(file)
MERGE (source)-[:CONTAINS]->(document)
SET file.settled = null, document.versions = $version.number, document.state = 'current',
    document.independent_source =
      CASE WHEN coalesce(document.marked_summary, $version.is_summary) THEN null ELSE document.id END
CREATE (document)-[:HAS_VERSION]->(version:DocumentVersion:CurrentVersion:Uncompared:Sealed)
SET version = $version
WITH document, file, version
CALL (document, file) {
  MATCH (document)-[:READ_FROM]->(other:SourceFile) WHERE other <> file
  SET other.settled = null
}
MERGE (document)-[:READ_FROM]->(file)
WITH version
CALL (version) {
  UNWIND $sections AS row
  CREATE (version)-[:CONTAINS]->(section:Section)
  SET section = row.section
  WITH collect(section) AS sections
  UNWIND range(0, size(sections) - 1) AS index
  WITH sections, index WHERE $sections[index].parent IS NOT NULL
  WITH sections[index] AS section, sections[$sections[index].parent] AS parent
  CREATE (section)-[:CHILD_OF]->(parent)
}
CALL (version) {
  UNWIND $passages AS row
  CREATE (version)-[:CONTAINS]->(passage:Passage:CurrentPassage)
  SET passage = row.passage
  WITH passage, row
  CALL db.create.setNodeVectorProperty(passage, 'embedding', row.embedding)
}
