// The paths between two variables
// @phrase paths from $cause to $effect
// @suggest cause ModelVariable.name
// @suggest effect ModelVariable.name
MATCH (:WorldModel {status: 'active'})-[:INCLUDES]->(cause:ModelVariable {name: $cause})
MATCH path = (cause)-[:INCREASES|DECREASES|AFFECTS]->{1,5}(:ModelVariable {name: $effect})
RETURN path LIMIT 200
