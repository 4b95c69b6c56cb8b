MATCH (store:Store {id: 'store'})
SET store.lock = true
REMOVE store.lock
WITH store WHERE store.restore = $owner
SET store.restore_until = datetime.realtime() + duration({seconds: $lease})
RETURN true AS held
