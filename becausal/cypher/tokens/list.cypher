MATCH (token:Token)
RETURN token {.id, .name, .role, .created_at, .revoked_at} AS token
ORDER BY token.created_at
