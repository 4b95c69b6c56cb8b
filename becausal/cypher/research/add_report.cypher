MATCH (inquiry:Inquiry {id: $inquiry})-[:SYNTHESISED_IN]->(run)
CREATE (run)-[:PRODUCED]->(report:Report:Sealed)
SET report = $report
WITH inquiry, report
MATCH (inquiry)<-[:ARGUES]-(dossier)
CREATE (report)-[:WEIGHS]->(dossier)
