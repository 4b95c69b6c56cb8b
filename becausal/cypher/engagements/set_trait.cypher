MATCH (reply:Reply {id: $reply})
FOREACH (row IN $actors | MERGE (actor:Actor {id: row.id}) ON CREATE SET actor = row)
WITH reply
MATCH (subject:Entity|Actor {id: $subject})
MERGE (trait:Trait {id: $trait.id})
SET trait = $trait
MERGE (trait)-[:DESCRIBES]->(subject)
WITH trait, reply
OPTIONAL MATCH (trait)-[earlier:DERIVED_FROM]->()
DELETE earlier
WITH DISTINCT trait, reply
CREATE (trait)-[:DERIVED_FROM]->(reply)
