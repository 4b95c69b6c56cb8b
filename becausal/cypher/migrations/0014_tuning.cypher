// Rewards, ratings, and what tuning makes of them.
CREATE CONSTRAINT reward_id IF NOT EXISTS FOR (n:Reward) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT rating_id IF NOT EXISTS FOR (n:Rating) REQUIRE n.id IS UNIQUE;
CREATE INDEX rating_kind IF NOT EXISTS FOR (n:Rating) ON (n.kind);
CREATE CONSTRAINT tuning_target_id IF NOT EXISTS FOR (n:TuningTarget) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT tuning_target_name IF NOT EXISTS FOR (n:TuningTarget) REQUIRE n.name IS UNIQUE;
CREATE CONSTRAINT tuning_candidate_id IF NOT EXISTS FOR (n:TuningCandidate) REQUIRE n.id IS UNIQUE;
