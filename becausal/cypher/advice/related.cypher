MATCH (d:Decision) WHERE d.id IN $ids
RETURN d {
  .id, .key, .decided_at, .status, title: d.heading, turned_out: d.verdict, turned_out_note: d.verdict_note,
  superseded_by: [(d)<-[:SUPERSEDES]-(o) WHERE d.status = 'superseded' AND NOT o.status IN ['proposed', 'rejected'] | o.key],
  possibly_superseded_by: [(d)<-[:POSSIBLY_SUPERSEDES]-(o) | o.key]
} AS decision
