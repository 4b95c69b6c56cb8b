// The entries that sealed the kept tokens go, so those are no longer marked as sealed.
MATCH (store:Store {id: 'store'})
CALL (store) {
  MATCH (token:Token) WHERE token.hash IN store.restore_keeps
  REMOVE token:Sealed
}
MATCH (node) WHERE node <> store AND NOT (node:Token AND node.hash IN store.restore_keeps)
WITH node LIMIT $limit
DETACH DELETE node
RETURN count(*) AS deleted
