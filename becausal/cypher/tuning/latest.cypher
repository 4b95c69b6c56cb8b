MATCH (candidate:TuningCandidate)
WHERE ($target IS NULL OR candidate.target = $target) AND ($state IS NULL OR candidate.state = $state)
RETURN candidate.id AS id
ORDER BY candidate.created_at DESC SKIP $skip LIMIT $limit
