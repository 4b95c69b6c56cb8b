MATCH (inquiry:Inquiry {id: $inquiry}), (run:Run {id: $run})
CREATE (inquiry)-[:SYNTHESISED_IN]->(run)
