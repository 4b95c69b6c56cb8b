MATCH (decision:Decision) WHERE decision.id IN $ids
RETURN decision {.id, .key, .fingerprint, .status, is_current: decision:CurrentDecision} AS decision
