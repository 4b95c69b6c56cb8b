MERGE (domain:Domain {id: $id})
  ON CREATE SET domain.name = $name, domain.versions = 0, domain.reviews = 0
SET domain.lock = true
REMOVE domain.lock
WITH domain
RETURN domain.versions AS versions
