// A day on which several documents tell of incidents names none of them for certain.
MATCH (decision:Decision) WHERE decision.events IS NOT NULL
WITH collect(decision) AS citers WHERE size(citers) > 0
MATCH (incident:Incident)-[:STATED_IN]->(heading:Evidence)-[:QUOTES]->(version:CurrentVersion)
      <-[:HAS_VERSION]-(document:Document)
WITH citers, collect({incident: incident, heading: heading.quote, day: toString(version.date), name: document.name,
                      source: coalesce(document.independent_source, document.id)}) AS told
UNWIND citers AS decision
UNWIND decision.events AS event
WITH decision, [each IN told WHERE each.day = event OR each.heading CONTAINS event
                OR each.name = event OR each.name ENDS WITH '/' + event] AS named
WHERE all(each IN named WHERE each.source = named[0].source)
UNWIND named AS each
WITH decision, each.incident AS incident
MERGE (decision)-[:CITES]->(incident)
