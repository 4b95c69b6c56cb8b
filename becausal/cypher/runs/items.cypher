UNWIND range($skip, $skip + $limit - 1) AS position
MATCH (item:RunItem {id: $id + ':' + toString(position)})
RETURN item.content AS content
ORDER BY position
