// Where the store and the backup have the same token, the backup's record of it wins.
CALL () {
  MATCH (token:Token) WHERE token.hash IN $tokens
  DETACH DELETE token
}
UNWIND $rows AS row
CREATE (node:$(row.labels))
SET node = row.properties
WITH node, row
CALL (node, row) {
  UNWIND row.vectors AS vector
  CALL db.create.setNodeVectorProperty(node, vector[0], vector[1])
}
RETURN row.key AS key, elementId(node) AS id
