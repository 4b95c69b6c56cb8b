MATCH (decision:Decision {id: $decision})
MERGE (enrichment:Enrichment {id: $enrichment.id})
SET enrichment = $enrichment
MERGE (enrichment)-[:COMMENTS_ON]->(decision)
