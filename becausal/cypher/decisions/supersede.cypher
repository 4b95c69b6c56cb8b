MATCH (later:Decision {id: $later}), (earlier:Decision {id: $earlier})
MERGE (later)-[:SUPERSEDES]->(earlier)
