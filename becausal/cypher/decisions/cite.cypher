// A handle names the decision of the citer's own folder, or else the only one that has it.
UNWIND $rows AS row
MATCH (citer:Decision {id: row.id})
UNWIND row.mentions AS mention
CALL (mention) {
  MATCH (named:Decision {handle: mention}) RETURN named LIMIT 100
  UNION
  MATCH (named:Decision {id: mention}) RETURN named
}
WITH citer, mention, collect(named) AS named
UNWIND [each IN named WHERE each.series = citer.series
        OR (size(named) = 1 AND (each.series IS NULL OR citer.series IS NULL))] AS cited
WITH citer, cited WHERE cited <> citer
MERGE (citer)-[:CITES]->(cited)
