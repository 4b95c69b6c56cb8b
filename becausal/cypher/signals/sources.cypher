MATCH (source:SignalSource)
RETURN source ORDER BY source.name
