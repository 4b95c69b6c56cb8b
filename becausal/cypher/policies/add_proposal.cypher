MATCH (version:PolicyVersion {id: $version})
CREATE (proposal:PolicyProposal:Sealed)-[:AMENDS]->(version)
SET proposal = $proposal
WITH proposal
UNWIND $changed AS id
MATCH (decision:Decision {id: id})
CREATE (proposal)-[:WOULD_CHANGE]->(decision)
