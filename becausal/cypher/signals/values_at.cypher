UNWIND $ids AS id
MATCH (signal:Signal {id: id})
RETURN collect(signal.at.epochMillis) AS times, collect(signal.value) AS values
