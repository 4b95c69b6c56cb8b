MATCH (version:DocumentVersion) WHERE version.id IN $versions
MATCH (version)<-[:QUOTES]-(:Evidence)<-[:CITES]-(answer:Answer) WHERE answer.narrative IS NOT NULL
WITH DISTINCT answer
REMOVE answer.narrative, answer.salt
RETURN answer.id AS id
