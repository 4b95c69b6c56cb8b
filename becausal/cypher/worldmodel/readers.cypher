UNWIND $claims AS id
MATCH (claim:Claim {id: id})
RETURN DISTINCT claim.reader AS reader
ORDER BY reader
