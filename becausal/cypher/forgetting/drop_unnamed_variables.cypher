// A variable's name is the document's words too, so it goes when no claim is left that uses it.
UNWIND $ids AS id
MATCH (variable:Variable {id: id})
WHERE NOT EXISTS { (variable)<-[:CAUSE|EFFECT]-(:Claim) }
DETACH DELETE variable
