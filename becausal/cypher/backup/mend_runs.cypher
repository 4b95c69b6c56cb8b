// A run's reports are not commands, so they went on while the backup was made, and some may be half in it.
CALL () {
  MATCH (stray:RunItem|Span) WHERE NOT EXISTS { (:Run)-[:REPORTED|TRACED]->(stray) }
  DETACH DELETE stray
}
MATCH (run:Run)
WITH run, COUNT { (run)-[:REPORTED]->(:RunItem) } AS items
WHERE run.item_count <> items
SET run.item_count = items, run.failure_count = COUNT { (run)-[:REPORTED]->(:RunItem {failed: true}) }
