UNWIND $nodes AS node
MATCH (passage:CurrentPassage) WHERE elementId(passage) = node
MATCH (source:Source)-[:CONTAINS]->(document:Document)-[:HAS_VERSION]->(version:CurrentVersion)-[:CONTAINS]->(passage)
WITH node,
     passage {.id, .text, .start, .end, .page, .section, source: source.name, document: document.name,
              version: version.hash, version_id: version.id, title: version.title, date: toString(version.date),
              independent_source: document.independent_source, parts: COUNT { (version)-[:CONTAINS]->() }} AS found
RETURN collect([node, found]) AS passages
