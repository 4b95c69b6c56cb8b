// The decisions about a customer, service or other entity, the newest first.
// @text entity : Its name.
MATCH (:Entity {key: toLower($entity)})<-[:ABOUT]-(decision:Decision)
RETURN date(decision.decided_at) AS decided_on, decision.heading AS title, decision.status AS status,
       [(decision)-[:DECIDED_BY]->(actor) | actor.name][0] AS decided_by, decision.is_exception AS is_exception,
       decision.verdict AS turned_out, decision.id AS id
ORDER BY decision.decided_at DESC
