MATCH (run:Run {id: $run})
MERGE (question:Question {id: $question.id}) ON CREATE SET question:Sealed, question += $question
CREATE (run)-[:PRODUCED]->(answer:Answer:Sealed)-[:ANSWERS]->(question)
SET answer = $answer
WITH answer
CALL (answer) {
  MATCH (model:WorldModel {id: $model})
  CREATE (answer)-[:USED]->(model)
}
CALL (answer) {
  UNWIND $edges AS id
  MATCH (edge:CausalEdge {id: id})
  CREATE (answer)-[:USED]->(edge)
}
CALL (answer) {
  UNWIND range(1, size($evidence)) AS number
  MATCH (evidence:Evidence {id: $evidence[number - 1]})
  CREATE (answer)-[:CITES {number: number}]->(evidence)
}
CALL (answer) {
  UNWIND $recalled AS id
  MATCH (recalled:Decision|Belief {id: id})
  CREATE (answer)-[:RECALLED]->(recalled)
}
CALL (answer) {
  UNWIND $conflicts AS row
  CREATE (answer)-[:RAISED]->(conflict:Conflict:Sealed)
  SET conflict = row.conflict
  WITH conflict, row
  CALL (conflict, row) {
    MATCH (evidence:Evidence) WHERE evidence.id IN row.evidence
    CREATE (conflict)-[:CITES]->(evidence)
  }
  CALL (conflict, row) {
    MATCH (part:CausalEdge|ModelVariable {id: row.challenges})
    CREATE (conflict)-[:CHALLENGES]->(part)
  }
}
RETURN COUNT { (answer)-[:CITES]->() } AS cited
