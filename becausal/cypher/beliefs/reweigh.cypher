MATCH (belief:Belief {id: $id})
SET belief += $changes
