MATCH (policy:Policy)-[:HAS_VERSION]->(version:PolicyVersion) WHERE version.id IN $ids
RETURN version {.id, .name, .version, .text, .added_by, .added_at, .reason,
                current: version.version = policy.latest} AS version
