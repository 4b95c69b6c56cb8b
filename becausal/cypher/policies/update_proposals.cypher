MATCH (proposal:PolicyProposal) WHERE proposal.id IN $ids
SET proposal += $changes
