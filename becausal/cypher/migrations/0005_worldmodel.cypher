// World models, their parts and their reviews.
CREATE CONSTRAINT domain_id IF NOT EXISTS FOR (n:Domain) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT world_model_id IF NOT EXISTS FOR (n:WorldModel) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT model_variable_id IF NOT EXISTS FOR (n:ModelVariable) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT causal_edge_id IF NOT EXISTS FOR (n:CausalEdge) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT data_check_id IF NOT EXISTS FOR (n:DataCheck) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT identity_id IF NOT EXISTS FOR (n:Identity) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT scope_constraint_id IF NOT EXISTS FOR (n:ScopeConstraint) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT omission_id IF NOT EXISTS FOR (n:Omission) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT review_id IF NOT EXISTS FOR (n:Review) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT one_active_model IF NOT EXISTS FOR (n:WorldModel) REQUIRE n.active_in IS UNIQUE;
