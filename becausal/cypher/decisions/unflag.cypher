MATCH (later:Decision {id: $later})-[flag:POSSIBLY_SUPERSEDES]->(earlier:Decision {id: $earlier})
DELETE flag
FOREACH (_ IN CASE WHEN $dismissed THEN [1] ELSE [] END |
  CREATE (later)-[:LEAVES_STANDING {ruled_by: $by, ruled_at: $at}]->(earlier))
RETURN later.id AS id
