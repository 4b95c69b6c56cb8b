MERGE (prompt:PromptVersion {id: $prompt.id})
ON CREATE SET prompt += $prompt
WITH prompt
MATCH (earlier:PromptVersion {name: prompt.name}) WHERE earlier.first_used_at < prompt.first_used_at
WITH prompt, earlier ORDER BY earlier.first_used_at DESC LIMIT 1
MERGE (prompt)-[:REPLACES]->(earlier)
