// The versions of the prompts sent to an LLM.
CREATE CONSTRAINT prompt_version_id IF NOT EXISTS FOR (n:PromptVersion) REQUIRE n.id IS UNIQUE;
