MATCH (review:Review {id: $review})
UNWIND $claims AS row
MATCH (claim:Claim {id: row.id})
CREATE (review)-[:JUDGED {right: row.right}]->(claim)
