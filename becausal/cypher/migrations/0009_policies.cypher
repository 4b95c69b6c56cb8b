// Policies, approvals and enrichment.
CREATE CONSTRAINT policy_id IF NOT EXISTS FOR (n:Policy) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT policy_version_id IF NOT EXISTS FOR (n:PolicyVersion) REQUIRE n.id IS UNIQUE;
CREATE INDEX policy_version_name IF NOT EXISTS FOR (n:PolicyVersion) ON (n.name);
CREATE CONSTRAINT policy_proposal_id IF NOT EXISTS FOR (n:PolicyProposal) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT policy_alert_id IF NOT EXISTS FOR (n:PolicyAlert) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT approval_id IF NOT EXISTS FOR (n:Approval) REQUIRE n.id IS UNIQUE;
CREATE INDEX approval_requested_at IF NOT EXISTS FOR (n:Approval) ON (n.requested_at);
CREATE CONSTRAINT approval_ruling_id IF NOT EXISTS FOR (n:ApprovalRuling) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT enrichment_id IF NOT EXISTS FOR (n:Enrichment) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT enrichment_day_id IF NOT EXISTS FOR (n:EnrichmentDay) REQUIRE n.id IS UNIQUE;
CREATE INDEX decision_recorded_at IF NOT EXISTS FOR (n:Decision) ON (n.recorded_at);
