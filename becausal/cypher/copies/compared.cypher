UNWIND $versions AS id
MATCH (version:DocumentVersion {id: id})
REMOVE version:Uncompared
