MATCH (store:Store {id: 'store'})
SET store.restore = $owner,
    store.restore_until = datetime.realtime() + duration({seconds: $lease}),
    store.restore_keeps = coalesce(store.restore_keeps, COLLECT { MATCH (token:Token) RETURN token.hash })
