UNWIND $versions AS id
MATCH (version:DocumentVersion {id: id})-[:CONTAINS]->(passage:CurrentPassage)
WITH version, passage, toLower(passage.text) AS text
WHERE any(words IN $wordings WHERE all(word IN words WHERE text CONTAINS word))
WITH version, passage ORDER BY coalesce(version.date, date(version.ingested_at)) DESC, passage.id LIMIT $limit
MATCH (source:Source)-[:CONTAINS]->(document:Document)-[:HAS_VERSION]->(version)
RETURN passage {
         .start, .end, .page, .section, quote: passage.text, source: source.name, document: document.name,
         version: version.hash, version_id: version.id, title: version.title, date: version.date
       } AS passage
