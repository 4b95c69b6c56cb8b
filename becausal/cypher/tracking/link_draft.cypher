MATCH (tracking:Tracking {id: $id}), (draft:WorldModel {id: $version})
WHERE NOT EXISTS { (tracking)-[:OPENED]->() }
CREATE (tracking)-[:OPENED]->(draft)
RETURN tracking.id AS id
