MATCH (prompt:PromptVersion)
RETURN prompt
ORDER BY prompt.name, prompt.first_used_at DESC
