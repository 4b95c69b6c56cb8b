MATCH (run:Run {id: $run})
MATCH (work:Answer|WorldModel|Dossier {id: $subject})
MERGE (reward:Reward {id: $reward.id})
ON CREATE SET reward = $reward
MERGE (run)-[:EARNED]->(reward)
MERGE (reward)-[:SCORES]->(work)
