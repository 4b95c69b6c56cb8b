MATCH (node) WHERE none(label IN labels(node) WHERE label IN $housekeeping)
RETURN coalesce(head([label IN labels(node) WHERE label <> 'Sealed']), 'node') AS label LIMIT 1
