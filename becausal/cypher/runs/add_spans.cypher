MATCH (run:Run {id: $id})
UNWIND $spans AS row
MERGE (span:Span {id: row.span.id})
SET span = row.span
MERGE (run)-[:TRACED]->(span)
WITH collect({span: span, parent: row.parent}) AS stored
UNWIND stored AS row
WITH row.span AS span, row.parent AS parent_id
MATCH (parent:Span {id: parent_id})
MERGE (span)-[:CHILD_OF]->(parent)
