MATCH (source:SignalSource {id: $id})
DELETE source
