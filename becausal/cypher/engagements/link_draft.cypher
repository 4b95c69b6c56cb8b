MATCH (reassessment:Reassessment {id: $id}), (draft:WorldModel {id: $version})
MERGE (reassessment)-[:OPENED]->(draft)
