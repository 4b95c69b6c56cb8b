MATCH (version:DocumentVersion {id: $id})
RETURN coalesce(version.text, '') AS text
