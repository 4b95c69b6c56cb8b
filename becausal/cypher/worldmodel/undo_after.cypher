// Marks the versions that were approved after this one, and unmarks this one.
MATCH (domain:Domain)-[:HAS_VERSION]->(model:WorldModel {id: $version})<-[:REVIEWS]-(own:Review {action: 'approve'})
MATCH (domain)-[:HAS_VERSION]->(other:WorldModel)<-[:REVIEWS]-(approval:Review {action: 'approve'})
WHERE approval.position >= own.position
SET other.undone = CASE WHEN other <> model THEN true END
