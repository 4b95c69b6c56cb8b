UNWIND $versions AS version
MATCH (:WorldModel {id: version})-[:INCLUDES]->(variable:ModelVariable)-[link:DEFINED_IN|MEASURED_IN]->(evidence)
RETURN version, variable.name AS variable, toLower(type(link)) AS field, evidence.id AS evidence
