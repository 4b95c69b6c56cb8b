UNWIND $ids AS id
MATCH (version:DocumentVersion {id: id}) WHERE version.text IS NOT NULL
RETURN id, substring(version.text, $start, $length) AS text
