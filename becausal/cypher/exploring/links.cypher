// One page of links for each of $ids. No more than $most come back in all.
UNWIND $ids AS id
MATCH (near:$($label) {id: id})
CALL (near) {
  MATCH (near)-[link]-(node)
  WHERE ($type IS NULL OR type(link) = $type) AND ($outgoing IS NULL OR (startNode(link) = near) = $outgoing)
  WITH link, node, [each IN labels(node) WHERE $shown[each] IS NOT NULL][0] AS label
  WHERE label IS NOT NULL AND all(wanted IN $conditions WHERE
    CASE wanted.test
      WHEN 'eq' THEN node[wanted.property] = wanted.value
      WHEN 'in' THEN node[wanted.property] IN wanted.value
      WHEN 'contains' THEN toLower(node[wanted.property]) CONTAINS toLower(wanted.value)
      WHEN 'gte' THEN node[wanted.property] >= wanted.value
      WHEN 'lte' THEN node[wanted.property] <= wanted.value
      ELSE (node[wanted.property] IS NULL) = wanted.value
    END)
  ORDER BY CASE WHEN $descending THEN null ELSE node[$order] END,
           CASE WHEN $descending THEN [node[$order] IS NOT NULL, node[$order]] END DESC,
           type(link), label, coalesce(link.number, link.position), node[$usual_order[label]], node.id
  RETURN collect({link: link, node: node, label: label}) AS found
}
WITH id, near, size(found) AS total, found[$skip..$skip + $limit] AS page
UNWIND CASE page WHEN [] THEN [null] ELSE page END AS each
LIMIT $most
RETURN id, total, type(each.link) AS type, startNode(each.link) = near AS outgoing,
       properties(each.link) AS properties, each.label AS label,
       [key IN $shown[each.label] | each.node[key]] AS values
