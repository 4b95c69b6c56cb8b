// The newest document's word comes last, so that it stands.
MATCH (version:CurrentVersion)-[:CONTAINS]->(passage:CurrentPassage)
WHERE passage.text =~ $cue
MATCH (source:Source)-[:CONTAINS]->(document:Document)-[:HAS_VERSION]->(version)
RETURN passage {
         .start, .end, .page, .section, quote: passage.text, source: source.name, document: document.name,
         version: version.hash, version_id: version.id, title: version.title, date: version.date
       } AS passage
ORDER BY coalesce(version.date, date('0001-01-01')), document.name, passage.start DESC
