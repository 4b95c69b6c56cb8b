MATCH (answer:Answer {id: $answer}), (run:Run {id: $run})
MERGE (answer)-[:ESCALATED_TO]->(run)
