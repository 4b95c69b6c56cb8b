MATCH (candidate:TuningCandidate {id: $id})
SET candidate += $changes
