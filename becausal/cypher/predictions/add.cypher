UNWIND $rows AS row
WITH row WHERE NOT EXISTS { (:Prediction {id: row.node.id}) }
MATCH (source:Hypothesis|Answer {id: row.source})
CREATE (prediction:Prediction:Sealed)-[:MADE_BY]->(source)
SET prediction = row.node
WITH prediction, row
CALL (prediction, row) {
  MATCH (edge:CausalEdge) WHERE edge.id IN row.edges
  CREATE (prediction)-[:USED]->(edge)
}
RETURN prediction.id AS id
