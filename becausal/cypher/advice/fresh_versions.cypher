MATCH (version:CurrentVersion)
WHERE version.date >= $dated_since OR version.ingested_at > $ingested_after
RETURN version.id AS id
