MATCH (:Run {id: $id})-[:REPORTED]->(item:RunItem {failed: true})
RETURN item.content AS content
ORDER BY item.position LIMIT $limit
