UNWIND $ids AS id
MATCH (:Run {id: id})-[:TRACED]->(span:Span)
OPTIONAL MATCH (span)-[:CHILD_OF]->(parent:Span)
RETURN id, span {.*, parent_id: parent.id} AS span
ORDER BY span.started_at
