MATCH (node:$($label))
WHERE all(wanted IN $conditions WHERE
    CASE wanted.test
      WHEN 'eq' THEN node[wanted.property] = wanted.value
      WHEN 'in' THEN node[wanted.property] IN wanted.value
      WHEN 'contains' THEN toLower(node[wanted.property]) CONTAINS toLower(wanted.value)
      WHEN 'gte' THEN node[wanted.property] >= wanted.value
      WHEN 'lte' THEN node[wanted.property] <= wanted.value
      ELSE (node[wanted.property] IS NULL) = wanted.value
    END)
WITH node ORDER BY CASE WHEN $descending THEN null ELSE node[$order] END,
                   CASE WHEN $descending THEN [node[$order] IS NOT NULL, node[$order]] END DESC, node.id
WITH collect(node) AS found
RETURN size(found) AS total, [node IN found[$skip..$skip + $limit] | [key IN $shown | node[key]]] AS page
