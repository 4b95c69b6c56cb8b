MATCH (:WorldModel {id: $version})-[:INCLUDES]->(variable:ModelVariable)
RETURN id(variable) AS node, variable.name AS name
