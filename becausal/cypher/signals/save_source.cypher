MERGE (source:SignalSource {id: $source.id})
SET source = $source
