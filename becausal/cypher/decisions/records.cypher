// Most records are sealed, and one index finds those. The others are sought under each label.
UNWIND $ids AS id
OPTIONAL MATCH (sealed:Sealed {id: id})
OPTIONAL CALL (id, sealed) {
  UNWIND CASE WHEN sealed IS NULL THEN $labels ELSE [] END AS label
  MATCH (other:$(label) {id: id})
  RETURN other LIMIT 1
}
RETURN id, elementId(coalesce(sealed, other)) AS node
