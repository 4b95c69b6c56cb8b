// Every request asks this, so it returns plain values, which need only one round trip.
MATCH (token:Token {hash: $hash})
RETURN token {.id, .name, .role, created_at: token.created_at.epochMillis, revoked_at: token.revoked_at.epochMillis} AS token,
       EXISTS { (store:Store) WHERE store.restore IS NOT NULL } AS restoring
