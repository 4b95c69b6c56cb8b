// Walks breadth first from each start. The walk is one value, which each turn of `reduce` takes a level further.
// $rules holds a table for outgoing links and one for incoming. By the near node's label (`*` is any) and the link's type,
// it says true to go on, false to show the far node and stop, or either by the far node's label.
// $first_rules takes its place for links out of the start. Neo4j 5 allows no aggregate within `reduce`.
// Links name their ends by Neo4j's own numbers, which are far quicker to read and to send than ids.
UNWIND $starts AS asked
CALL (asked) {
  UNWIND [true, false] AS isLikely
  UNWIND CASE WHEN isLikely THEN asked.likely ELSE keys($captions) END AS label
  MATCH (node:$(label) {id: asked.id}) WHERE $captions[label] IS NOT NULL
  RETURN node AS start, label AS startLabel LIMIT 1
}
WITH start, startLabel,
     reduce(walk = {frontier: [[start, startLabel]], seen: [start], levels: [], room: $most}, depth IN range(1, $depth) |
       CASE WHEN walk.frontier = [] OR walk.room <= 0 THEN walk ELSE [rows IN [COLLECT {
         WITH CASE depth WHEN 1 THEN $first_rules ELSE [{}, {}] END AS first
         CALL (walk, first) {
           WITH coalesce(first[0]['*'], $rules[0]['*']) AS ofAny
           UNWIND walk.frontier AS pair
           WITH pair[0] AS near, ofAny, coalesce(first[0][pair[1]], $rules[0][pair[1]], ofAny) AS own
           WHERE own IS NOT NULL
           MATCH (near)-[link:$any($outgoing)]->(far)
           RETURN near, far, type(link) AS type, coalesce(own[type(link)], ofAny[type(link)]) AS rule
           UNION ALL
           WITH coalesce(first[1]['*'], $rules[1]['*']) AS ofAny
           UNWIND walk.frontier AS pair
           WITH pair[0] AS near, ofAny, coalesce(first[1][pair[1]], $rules[1][pair[1]], ofAny) AS own
           WHERE own IS NOT NULL
           MATCH (near)<-[link:$any($incoming)]-(far)
           RETURN near, far, type(link) AS type, coalesce(own[type(link)], ofAny[type(link)]) AS rule
         }
         WITH near, far, type,
              CASE rule WHEN true, false THEN rule
                ELSE [each IN labels(far) + '*' WHERE rule[each] IS NOT NULL | rule[each]][0] END AS onward
         WHERE onward IS NOT NULL AND ($as_of IS NULL OR NOT any(label IN labels(far) WHERE
           coalesce(date(far[$made_at[label]]) > $as_of, false) OR EXISTS {
             UNWIND $made_with[label] AS owned
             MATCH (far)-[owning]-(owner)
             WHERE type(owning) = owned[0] AND owned[1] IN labels(owner) AND date(owner[owned[2]]) > $as_of
           }))
         RETURN [[id(near), type, id(far)], far, onward] LIMIT $most
       }] | [reached IN [COLLECT {
         UNWIND rows AS row
         WITH DISTINCT row[1] AS far, row[2] AS onward
         WITH far, onward, [each IN labels(far) WHERE $captions[each] IS NOT NULL][0] AS label
         WHERE label IS NOT NULL AND NOT far IN walk.seen
         RETURN [far, label, onward,
                 [label, far.id, id(far), left(toStringOrNull(far[$captions[label]]), $caption_length)]]
       }] | [next IN [[each IN reached WHERE each[2]]] | {
         frontier: next, seen: walk.seen + [each IN next | each[0]],
         levels: walk.levels + [[[row IN rows | row[0]], [each IN reached | each[3]]]], room: walk.room - size(rows)
       }][0]][0]][0] END) AS walked
RETURN start.id AS id, id(start) AS number, startLabel AS label,
       left(toStringOrNull(start[$captions[startLabel]]), $caption_length) AS caption,
       walked.levels AS levels, [each IN walked.frontier | [each[0].id, each[1]]] AS frontier
