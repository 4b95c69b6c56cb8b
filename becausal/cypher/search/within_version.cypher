MATCH (:DocumentVersion {id: $version})-[:CONTAINS]->(passage:CurrentPassage)
RETURN passage {.start, .end, .text, .page, .section, context: coalesce(passage.context, '')} AS passage,
       2 * vector.similarity.cosine(passage.embedding, $vector) - 1 AS similarity
ORDER BY passage.start
