UNWIND $rows AS row
MATCH (reward:Reward {id: row.id})
SET reward.outcome = row.outcome, reward.total = row.total
