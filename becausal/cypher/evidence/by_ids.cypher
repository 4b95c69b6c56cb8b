UNWIND $ids AS id
MATCH (evidence:Evidence {id: id})-[:QUOTES]->(version:DocumentVersion)
      <-[:HAS_VERSION]-(document:Document)<-[:CONTAINS]-(source:Source)
RETURN evidence {.start, .end, .page, .section, quote: coalesce(evidence.quote, ''),
                 source: source.name, document: document.name, version: version.hash, version_id: version.id,
                 title: version.title, date: version.date} AS evidence
