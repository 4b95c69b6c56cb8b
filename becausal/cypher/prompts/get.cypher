MATCH (prompt:PromptVersion {id: $id})
RETURN prompt.id AS id
