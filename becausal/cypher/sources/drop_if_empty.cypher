MATCH (source:Source {id: $id})
WHERE NOT EXISTS { (source)-[:CONTAINS]->() }
DETACH DELETE source
