MATCH (version:DocumentVersion:CurrentVersion {id: $version})
SET version.reader = $reader
WITH version
CALL (version) {
  MATCH (version)<-[:QUOTES]-(:Evidence)<-[:STATED_IN]-(claim:CurrentClaim)
  REMOVE claim:CurrentClaim
}
CALL () {
  UNWIND $passages AS row
  MATCH (passage:Passage {id: row.id})
  SET passage.reader = row.reader
}
RETURN version.id AS id
