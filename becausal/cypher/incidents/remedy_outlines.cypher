// Enough of every current remedy to choose among them, newest first.
MATCH (remedy:Remedy)-[:STATED_IN]->(:Evidence)-[:QUOTES]->(version:CurrentVersion)
      <-[:HAS_VERSION]-(document:Document)
RETURN remedy.id AS id, remedy.targets AS targets, remedy.status AS status
ORDER BY coalesce(version.date, date('0001-01-01')) DESC, document.name, remedy.action_start, remedy.id
