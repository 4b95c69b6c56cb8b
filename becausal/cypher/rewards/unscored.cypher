UNWIND $ids AS id
MATCH (run:Run {id: id, state: 'succeeded'})
WHERE run.kind IN $kinds AND NOT (run)-[:EARNED]->()
RETURN id, run.kind AS kind, run.attempt AS attempt, run.result AS result,
       head([(run)-[:PRODUCED]->(work:Answer|Dossier) | work.id]) AS produced
