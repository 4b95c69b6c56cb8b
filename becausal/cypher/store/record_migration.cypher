MERGE (store:Store {id: 'store'})
  ON CREATE SET store.embedder = $embedder, store.migrations = []
SET store.migrations = [name IN store.migrations WHERE name <> $name] + $name
