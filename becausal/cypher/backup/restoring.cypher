MATCH (store:Store {id: 'store'}) WHERE store.restore IS NOT NULL
RETURN store.restore_until > datetime.realtime() AS at_work
