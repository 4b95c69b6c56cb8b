MATCH (document:Document)-[:HAS_VERSION]->(version:CurrentVersion)
WHERE ($documents IS NULL OR document.id IN $documents)
  AND CASE WHEN version.reader IS NULL THEN $documents IS NOT NULL ELSE
        version.reader <> $reader
        OR EXISTS { (version)-[:CONTAINS]->(passage:Passage) WHERE passage.reader <> $reader }
      END
RETURN document.id AS id
ORDER BY id
