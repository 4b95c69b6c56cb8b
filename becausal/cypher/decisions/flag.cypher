UNWIND $rows AS row
MATCH (later:CurrentDecision&Decision {id: row.later}), (earlier:CurrentDecision&Decision {id: row.earlier})
MERGE (later)-[flag:POSSIBLY_SUPERSEDES]->(earlier)
SET flag.reason = row.reason
