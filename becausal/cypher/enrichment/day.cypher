MATCH (day:EnrichmentDay {id: $id})
RETURN day.count AS count, day.cost AS cost, day.paused_until AS paused_until
