// Walks breadth first from each start. The walk is one value, which each turn of `reduce` takes a level further.
// $rules says what to do at a link, under the key `Near>TYPE:Far`; `<` is incoming, and `*` is any label.
UNWIND $starts AS asked
CALL (asked) {
  UNWIND asked.likely + keys($captions) AS label
  MATCH (node:$(label) {id: asked.id}) WHERE $captions[label] IS NOT NULL
  RETURN node AS start, label AS startLabel LIMIT 1
}
WITH start, startLabel,
     reduce(walk = {frontier: [[start, startLabel]], seen: [start], levels: [], room: $most}, depth IN range(1, $depth) |
       CASE WHEN walk.frontier = [] OR walk.room <= 0 THEN walk ELSE [found IN [COLLECT {
         UNWIND walk.frontier AS pair
         WITH pair[0] AS near, pair[1] AS kind
         CALL (near) {
           MATCH (near)-[link:$any($outgoing)]->(far) RETURN far, '>' AS way, type(link) AS type
           UNION ALL
           MATCH (near)<-[link:$any($incoming)]-(far) RETURN far, '<' AS way, type(link) AS type
         }
         WITH near, kind, far, type, way + type + ':' AS by,
              [each IN labels(far) WHERE $captions[each] IS NOT NULL][0] AS label
         WITH near, far, type, label,
              coalesce($rules[kind + by + label], $rules[kind + by + '*'], $rules['*' + by + label]) AS rule
         WHERE label IS NOT NULL AND rule IS NOT NULL AND (rule <> 'first' OR depth = 1)
           AND ($as_of IS NULL OR NOT coalesce(date(far[$made_at[label]]) > $as_of, false) AND NOT EXISTS {
             UNWIND $made_with[label] AS owned
             MATCH (far)-[owning]-(owner)
             WHERE type(owning) = owned[0] AND owned[1] IN labels(owner) AND date(owner[owned[2]]) > $as_of
           })
         LIMIT $most
         WITH far, label, collect([near.id, type]) AS links, max(rule <> 'last') AS onward
         RETURN {
           told: [far.id, label, left(toStringOrNull(far[$captions[label]]), $caption_length), links],
           next: CASE WHEN onward AND NOT far IN walk.seen THEN [far, label] END
         }
       }] | {
         frontier: [each IN found WHERE each.next IS NOT NULL | each.next],
         seen: walk.seen + [each IN found WHERE each.next IS NOT NULL | each.next[0]],
         levels: walk.levels + [[each IN found | each.told]],
         room: reduce(room = walk.room, each IN found | room - size(each.told[3]))
       }][0] END) AS walked
RETURN start.id AS id, startLabel AS label,
       left(toStringOrNull(start[$captions[startLabel]]), $caption_length) AS caption,
       walked.levels AS levels, [each IN walked.frontier | [each[0].id, each[1]]] AS frontier
