// Lineages are walked breadth first by this, then lineage_step once for each level, then lineage_end.
// A deep one goes on from `resumed`: the element id and the id of each node where its last walk stopped.
UNWIND $starts AS asked
CALL (asked) {
  CALL (asked) {
    MATCH (node:$any($labels) {id: asked.first})
    RETURN node
    UNION ALL
    UNWIND asked.resumed AS pair
    MATCH (node) WHERE elementId(node) = pair[0] AND node.id = pair[1]
    RETURN node
  }
  WITH node, [each IN labels(node) WHERE $captions[each] IS NOT NULL][0] AS label
  WHERE label IS NOT NULL
  RETURN collect([node, label]) AS frontier, collect(node) AS seen
}
WITH asked.id AS id, frontier, seen, [] AS levels, asked.room AS room,
     [frontier[0][1], left(toStringOrNull(seen[0][$captions[frontier[0][1]]]), $caption_length)] AS start
