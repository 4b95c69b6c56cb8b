// MERGE, so that of two writers of one id the second waits, and then writes nothing.
UNWIND $rows AS row
MERGE (decision:Decision {id: row.decision.id})
  ON CREATE SET decision:Sealed, decision += row.decision, decision.entries = -1
WITH decision, row WHERE decision.entries = -1
SET decision.entries = 0
MERGE (actor:Actor {id: row.actor.id}) ON CREATE SET actor.name = row.actor.name
CREATE (decision)-[:DECIDED_BY]->(actor)
FOREACH (given IN row.approvers |
  MERGE (approver:Actor {id: given.actor.id}) ON CREATE SET approver.name = given.actor.name
  CREATE (decision)-[link:APPROVED_BY]->(approver) SET link = given.link)
FOREACH (given IN row.inputs | CREATE (decision)-[:CONSULTED]->(input:Input:Sealed) SET input = given)
FOREACH (given IN row.entities |
  MERGE (entity:Entity {id: given.id}) ON CREATE SET entity += given
  CREATE (decision)-[:ABOUT]->(entity))
RETURN decision.id AS id
