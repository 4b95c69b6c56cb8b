// $outgoing and $incoming say, by label, type and far label, what to do at a link: see graph/lineage.py.
CALL (id, frontier, seen, levels, room) {
  UNWIND CASE WHEN size(levels) < $depth AND room > 0 THEN frontier ELSE [] END AS each
  WITH each[0] AS near, each[1] AS kind
  CALL (near, kind) {
    MATCH (near)-[link:$any($outgoing)]->(far)
    RETURN far, type(link) AS type, $outgoing[kind][type(link)] AS rule
    UNION ALL
    MATCH (near)<-[link:$any($incoming)]-(far)
    RETURN far, type(link) AS type, $incoming[kind][type(link)] AS rule
  }
  WITH near.id AS near, far, type, rule, [each IN labels(far) WHERE rule[each] IS NOT NULL][0] AS label
  WHERE (rule[label] <> 'first' OR label IS NOT NULL AND near = id)
    AND ($as_of IS NULL OR NOT coalesce(date(far[$made_at[label]]) > $as_of, false) AND NOT EXISTS {
      UNWIND $made_with[label] AS way
      MATCH (far)-[owning]-(owner) WHERE type(owning) = way[0] AND way[1] IN labels(owner) AND date(owner[way[2]]) > $as_of
    })
  LIMIT $most
  WITH far, label, collect([near, type]) AS links, max(rule[label] <> 'last') AS onward
  WITH far, label, links, onward AND label IN $leading AND NOT far IN seen AS onward
  RETURN collect([far.id, label, left(toStringOrNull(far[$captions[label]]), $caption_length), links]) AS level,
         collect(CASE WHEN onward THEN [far, label] END) AS next, sum(size(links)) AS used
}
WITH id, start, CASE WHEN size(levels) < $depth AND room > 0 THEN next ELSE frontier END AS frontier,
     seen + [each IN next | each[0]] AS seen, levels + [level] AS levels, room - used AS room
