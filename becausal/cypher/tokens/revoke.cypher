MATCH (token:Token {id: $id})
SET token.revoked_at = coalesce(token.revoked_at, $at)
RETURN token {.id, .name, .role, .created_at, .revoked_at} AS token
