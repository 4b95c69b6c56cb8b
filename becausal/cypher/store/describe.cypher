MATCH (store:Store {id: 'store'})
RETURN store.migrations AS migrations, store.embedder AS embedder
