MATCH (document:Document)-[:HAS_VERSION]->(version:CurrentVersion)
WHERE ($version IS NULL OR version.id = $version)
  AND ($since IS NULL OR version.date >= $since) AND ($until IS NULL OR version.date <= $until)
  AND ($source IS NULL OR EXISTS { (:Source {name: $source})-[:CONTAINS]->(:Document)-[:HAS_VERSION]->(version) })
WITH document, toLower(document.name + ' ' + coalesce(version.title, '')) AS label
WHERE all(part IN $parts WHERE label CONTAINS part)
RETURN document.id AS id ORDER BY size(label), id LIMIT $limit
