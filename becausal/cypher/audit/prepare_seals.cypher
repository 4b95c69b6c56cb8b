UNWIND $records AS wanted
MATCH (record:Sealed {id: wanted.record})
FOREACH (_ IN CASE WHEN wanted.salt IS NULL OR record.salt IS NOT NULL THEN [] ELSE [1] END |
  SET record.salt = wanted.salt)
WITH wanted, record
RETURN wanted {.record, .fields, .links, .erasable, .erasure} AS seal,
       [field IN wanted.fields | record[field]] AS values,
       [field IN wanted.erasable | record[field]] AS words,
       record.salt AS salt,
       CASE WHEN size(wanted.links) = 0 THEN [] ELSE
         [(record)-[link]->(target) WHERE type(link) IN wanted.links | [type(link), target.id, properties(link)]]
       END AS links
