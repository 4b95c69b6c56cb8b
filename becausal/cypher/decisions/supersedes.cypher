MATCH (later:Decision {id: $later}), (earlier:Decision {id: $earlier})
RETURN EXISTS { (later)-[:SUPERSEDES*0..50]->(earlier) } AS already
