MATCH (engagement:Engagement)-[:GENERATED_BELIEF]->(belief:Belief) WHERE belief.id IN $ids
RETURN belief {
  .*,
  embedding: null,
  engagement: engagement.id,
  entities: COLLECT { MATCH (belief)-[:APPLIES_TO]->(entity) RETURN entity.name ORDER BY entity.key },
  bundle: [(belief)-[:MITIGATED_BY]->(hypothesis) | hypothesis.title][0],
  cases: COLLECT {
    MATCH (belief)-[link:SUPPORTED_BY|CONTRADICTED_BY]->(record)-[:RATES]->(prediction)
    RETURN record {
      .note, .assessed_on, points: coalesce(record.points, 0), record: record.id, prediction: prediction.id,
      supports: type(link) = 'SUPPORTED_BY', weight: link.weight
    } AS item ORDER BY record.assessed_on, record.id
  }
} AS belief
