UNWIND $ids AS id
MATCH (:Run {id: id})-[:EARNED]->(reward:Reward)-[:SCORES]->(work)
RETURN reward {.id, .kind, .evidence, .provenance, .uncertainty, .clarity, .protocol, .outcome, .notes,
               .scored_at, subject: work.id, run_id: id} AS reward
