// The indexes hold only what carries a Current label. The text stays, so old citations still resolve.
MATCH (:Document {id: $id})-[:HAS_VERSION]->(version:CurrentVersion)
REMOVE version:CurrentVersion
WITH version
CALL (version) {
  MATCH (version)-[:CONTAINS]->(passage:CurrentPassage)
  REMOVE passage:CurrentPassage, passage.embedding
}
CALL (version) {
  MATCH (version)<-[:QUOTES]-(:Evidence)<-[:STATED_IN]-(claim:CurrentClaim)
  REMOVE claim:CurrentClaim
}
