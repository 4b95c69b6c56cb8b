// The decisions about an entity, with who made them and what they followed
// @phrase decisions about $entity
// @suggest entity Entity.name
MATCH path = (:Entity {name: $entity})<-[:ABOUT]-(:Decision)-[:DECIDED_BY|FOLLOWED|SUPERSEDES]->{0,1}()
RETURN path LIMIT 500
