MATCH (token:Token {hash: $hash})
RETURN token {.id, .name, .role, .created_at, .revoked_at} AS token,
       EXISTS { (store:Store) WHERE store.restore IS NOT NULL } AS restoring
