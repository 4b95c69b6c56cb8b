// What moves a variable, up to three steps back
// @phrase what drives $variable
// @suggest variable ModelVariable.name
MATCH (:WorldModel {status: 'active'})-[:INCLUDES]->(effect:ModelVariable {name: $variable})
MATCH path = (:ModelVariable)-[:INCREASES|DECREASES|AFFECTS]->{1,3}(effect)
RETURN path LIMIT 500
