// The write takes the lock, so the head that is returned stays the head until this transaction ends.
MERGE (head:AuditHead {id: 'head'})
  ON CREATE SET head.sequence = 0, head.hash = $genesis
SET head.lock = true
REMOVE head.lock
WITH head
RETURN head.sequence AS sequence, head.hash AS hash,
       EXISTS { (store:Store) WHERE store.restore IS NOT NULL } AS restoring
