// Marks the versions that were approved after this one, and unmarks this one and those that it grew from.
MATCH (domain:Domain)-[:HAS_VERSION]->(model:WorldModel {id: $version})
      <-[:REVIEWS]-(own:Review {action: 'approve'})
MATCH (domain)-[:HAS_VERSION]->(other:WorldModel)<-[:REVIEWS]-(approval:Review {action: 'approve'})
SET other.undone = CASE
  WHEN EXISTS { (model)-[:BASED_ON*0..]->(other) } THEN null
  WHEN approval.position > own.position THEN true
  ELSE other.undone
END
