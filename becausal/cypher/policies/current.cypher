MATCH (policy:Policy)-[:HAS_VERSION]->(version:PolicyVersion {version: policy.latest})
RETURN version {.id, .name, .version, .text, .added_by, .added_at, .reason, current: true} AS version
ORDER BY version.name
