// The lineage actions. The perspective spells out $types, and $leads: each link to follow, as `Near>TYPE:Far`.
MATCH (node) WHERE elementId(node) IN $nodes
MATCH path = (node) ((near)-[link:$any($types)]-(far) WHERE any(one IN labels(near) + '*' WHERE any(other IN labels(far) + '*'
  WHERE one + CASE startNode(link) WHEN near THEN '>' ELSE '<' END + type(link) + ':' + other IN $leads))){1,4}
RETURN path LIMIT 500
