MATCH (:Run {id: $id})-[:REPORTED]->(item:RunItem)
RETURN item.key AS key
