// Those of current documents, unless $ids names others.
MATCH (incident:Incident)-[:STATED_IN]->(title:Evidence)-[:QUOTES]->(version:DocumentVersion)
      <-[:HAS_VERSION]-(document:Document)
WHERE coalesce(incident.id IN $ids, false) OR $ids IS NULL AND version:CurrentVersion
OPTIONAL MATCH (incident)-[:SET_OFF_BY]->(claim:Claim)-[:STATED_IN]->(stated:Evidence)
WITH incident, title, document, claim, stated
ORDER BY coalesce(version.date, date('0001-01-01')) DESC, document.name, title.start
RETURN incident {.id, .variable, .minutes, independent_source: document.independent_source} AS incident,
       title.id AS heading,
       COLLECT { MATCH (incident)-[:HAD_IMPACT]->(harm) RETURN harm.id ORDER BY harm.start } AS impact,
       head([(incident)-[:LASTED]->(length) | length.id]) AS duration,
       claim {kind: claim.cause_variable, text: claim.cause_text, evidence: stated.id} AS trigger,
       COLLECT { MATCH (incident)-[:FIXED_BY]->(fix) RETURN fix.id ORDER BY fix.action_start } AS fixes,
       COLLECT {
         MATCH (incident)-[:FOLLOWED_UP_BY]->(action) RETURN action.id ORDER BY action.action_start
       } AS follow_ups
