MERGE (day:EnrichmentDay {id: $id})
  ON CREATE SET day.day = $day, day.count = 0, day.cost = 0.0
SET day.lock = true
SET day.count = day.count + $count, day.cost = day.cost + $cost,
    day.paused_until = coalesce($paused_until, day.paused_until)
REMOVE day.lock
