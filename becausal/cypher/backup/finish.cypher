MATCH (store:Store {id: 'store'})
SET store.migrations = coalesce($migrations, store.migrations)
REMOVE store.restore, store.restore_until, store.restore_keeps
