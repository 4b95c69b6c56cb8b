// Metrics, signals, alerts and nudges. The index behind signal_id also serves reads by time.
CREATE CONSTRAINT metric_id IF NOT EXISTS FOR (n:Metric) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT signal_id IF NOT EXISTS FOR (n:Signal) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT observation_id IF NOT EXISTS FOR (n:Observation) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT watch_id IF NOT EXISTS FOR (n:Watch) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT alert_id IF NOT EXISTS FOR (n:Alert) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT signal_source_id IF NOT EXISTS FOR (n:SignalSource) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT nudge_id IF NOT EXISTS FOR (n:Nudge) REQUIRE n.id IS UNIQUE;
CREATE INDEX nudge_topic IF NOT EXISTS FOR (n:Nudge) ON (n.topic);
CREATE INDEX nudge_state IF NOT EXISTS FOR (n:Nudge) ON (n.state);
CREATE CONSTRAINT nudge_response_id IF NOT EXISTS FOR (n:NudgeResponse) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT tracking_id IF NOT EXISTS FOR (n:Tracking) REQUIRE n.id IS UNIQUE;
