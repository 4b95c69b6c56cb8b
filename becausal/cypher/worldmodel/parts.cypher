UNWIND $versions AS version
MATCH (model:WorldModel {id: version})
RETURN version,
       COLLECT {
         MATCH (model)-[:INCLUDES]->(part:ModelVariable)
         RETURN part {.*, links: [(part)-[link:STANDS_FOR]->(named) | [link.name, named.id]]}
         ORDER BY part.position
       } AS variables,
       COLLECT {
         MATCH (model)-[:INCLUDES]->(part:CausalEdge)
         RETURN part {
           .*,
           moderators: [(part)-[:MODERATED_BY]->(moderator) | moderator.name],
           checks: [(part)-[:CHECKED_BY]->(check) | properties(check)]
         }
         ORDER BY part.position
       } AS edges,
       COLLECT {
         MATCH (model)-[:INCLUDES]->(part:Identity) RETURN properties(part) ORDER BY part.position
       } AS identities,
       COLLECT {
         MATCH (model)-[:INCLUDES]->(part:Omission) RETURN properties(part) ORDER BY part.position
       } AS left_out
