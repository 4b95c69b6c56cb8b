MATCH (policy:Policy {id: $id})-[:HAS_VERSION]->(version:PolicyVersion)
RETURN version {.id, .name, .version, .text, .added_by, .added_at, .reason,
                current: version.version = policy.latest} AS version
ORDER BY version.version
