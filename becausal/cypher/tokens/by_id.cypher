MATCH (token:Token {id: $id})
RETURN token {.id, .name, .role, .created_at, .revoked_at} AS token
