// Decisions, and the indexes of precedent search.
CREATE CONSTRAINT decision_id IF NOT EXISTS FOR (n:Decision) REQUIRE n.id IS UNIQUE;
CREATE INDEX decision_decided_at IF NOT EXISTS FOR (n:Decision) ON (n.decided_at);
CREATE INDEX decision_type IF NOT EXISTS FOR (n:Decision) ON (n.type);
CREATE INDEX decision_handle IF NOT EXISTS FOR (n:Decision) ON (n.handle);
CREATE INDEX decision_events IF NOT EXISTS FOR (n:Decision) ON (n.events);
CREATE INDEX decision_policy IF NOT EXISTS FOR (n:Decision) ON (n.policy, n.decided_at);
CREATE CONSTRAINT input_id IF NOT EXISTS FOR (n:Input) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT actor_id IF NOT EXISTS FOR (n:Actor) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT entity_id IF NOT EXISTS FOR (n:Entity) REQUIRE n.id IS UNIQUE;
CREATE INDEX entity_key IF NOT EXISTS FOR (n:Entity) ON (n.key);
CREATE CONSTRAINT amendment_id IF NOT EXISTS FOR (n:Amendment) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT decision_outcome_id IF NOT EXISTS FOR (n:DecisionOutcome) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT fact_id IF NOT EXISTS FOR (n:Fact) REQUIRE n.id IS UNIQUE;
CREATE INDEX fact_text IF NOT EXISTS FOR (n:Fact) ON (n.name, n.text);
CREATE INDEX fact_number IF NOT EXISTS FOR (n:Fact) ON (n.name, n.number);
CREATE CONSTRAINT decision_passage_id IF NOT EXISTS FOR (n:DecisionPassage) REQUIRE n.id IS UNIQUE;
CREATE VECTOR INDEX decision_meaning IF NOT EXISTS FOR (n:DecisionPassage) ON (n.embedding)
OPTIONS {indexConfig: {`vector.dimensions`: $dimensions, `vector.similarity_function`: 'cosine'}};
// A decision loses this label, and its passages, when the document that it was imported from is forgotten.
CREATE FULLTEXT INDEX decision_words IF NOT EXISTS FOR (n:CurrentDecision) ON EACH [n.words, n.lead, n.pairs]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'english'}};
// Finds the decisions that cited one before it was recorded.
CREATE FULLTEXT INDEX decision_mentions IF NOT EXISTS FOR (n:Decision) ON EACH [n.mentions]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace'}};
