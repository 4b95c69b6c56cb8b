MATCH (proposal:PolicyProposal)-[:AMENDS]->(version:PolicyVersion)
WHERE ($ids IS NULL OR proposal.id IN $ids) AND ($name IS NULL OR version.name = $name)
  AND ($state IS NULL OR proposal.state = $state)
WITH proposal, version ORDER BY proposal.proposed_at DESC, proposal.id
RETURN proposal {.id, .state, .summary, .rule_text, .pattern, .backtest, .proposed_at, .settled_by, .settled_at,
                 .reason, policy: version.name, version: version.version,
                 changed: COLLECT {
                   MATCH (proposal)-[:WOULD_CHANGE]->(decision:Decision)
                   RETURN decision.id ORDER BY decision.decided_at, decision.id
                 }} AS proposal
