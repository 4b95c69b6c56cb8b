UNWIND $nodes AS id
MATCH (passage:CurrentPassage) WHERE elementId(passage) = id
MATCH (source:Source)-[:CONTAINS]->(document:Document)-[:HAS_VERSION]->(version:CurrentVersion)-[:CONTAINS]->(passage)
RETURN elementId(passage) AS node, passage.id AS id, passage.text AS text,
       document.independent_source AS independent_source, COUNT { (version)-[:CONTAINS]->() } AS parts,
       passage {.start, .end, .page, .section, source: source.name, document: document.name, version: version.hash,
                version_id: version.id, title: version.title, date: version.date} AS place
