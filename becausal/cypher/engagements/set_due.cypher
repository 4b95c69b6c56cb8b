MATCH (implementation:Implementation {id: $id})
SET implementation.reassess_on = $on
