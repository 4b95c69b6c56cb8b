UNWIND $rows AS row
MATCH (decision:Decision {id: row.id})
SET decision:CurrentDecision, decision += row.search
FOREACH (given IN row.facts |
  MERGE (fact:Fact {id: given.id}) ON CREATE SET fact += given
  CREATE (decision)-[:HAS_FACT]->(fact))
WITH decision, row
UNWIND row.passages AS given
CREATE (decision)-[:CONTAINS]->(passage:DecisionPassage {id: given.id, position: given.position, text: given.text})
WITH passage, given
CALL db.create.setNodeVectorProperty(passage, 'embedding', given.embedding)
