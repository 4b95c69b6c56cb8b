CALL () {
  MATCH (trait:Trait)-[:DESCRIBES]->(subject:Entity|Actor) WHERE subject.id IN $ids RETURN trait, subject
  UNION
  MATCH (trait:Trait)-[:DESCRIBES]->(subject) WHERE trait.id IN $ids RETURN trait, subject
}
RETURN trait {.*, subject: subject.name} AS trait
ORDER BY trait.subject, trait.name
