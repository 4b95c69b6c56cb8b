MATCH (later:Decision)-[flag:POSSIBLY_SUPERSEDES]->(earlier:Decision)
RETURN earlier {.id, .key, .decided_at, title: earlier.heading} AS earlier,
       later {.id, .key, .decided_at, title: later.heading} AS later, flag.reason AS reason
ORDER BY earlier.decided_at, earlier.key, later.decided_at
