MATCH (belief:Belief)
WHERE belief.domain = $domain
  OR EXISTS { MATCH (belief)-[:APPLIES_TO]->(entity) WHERE entity.id IN $entities }
  OR (belief.domain IS NULL AND NOT EXISTS { (belief)-[:APPLIES_TO]->() })
  OR ($domain IS NULL AND size($entities) = 0)
RETURN belief.id AS id ORDER BY belief.confidence DESC, belief.id
