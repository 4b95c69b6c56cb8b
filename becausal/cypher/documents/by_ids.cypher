UNWIND $ids AS id
MATCH (source:Source)-[:CONTAINS]->(document:Document {id: id})
MATCH (document)-[:HAS_VERSION]->(version:DocumentVersion) WHERE version.number = document.versions
RETURN document {.id, .name, .state, .versions, .independent_source, source: source.name, version_id: version.id,
                 title: version.title, format: version.format, date: version.date, date_origin: version.date_origin,
                 is_summary: coalesce(document.marked_summary, version.is_summary),
                 unread_pages: coalesce(version.unread_pages, []),
                 ingested_at: version.ingested_at, fingerprint: version.fingerprint, reader: version.reader} AS document
