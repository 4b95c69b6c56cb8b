MATCH (source:Source {id: $id}), (run:Run {id: $run})
MERGE (run)-[:SYNCED]->(source)
