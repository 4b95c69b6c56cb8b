MATCH (signal:Signal) WHERE signal.id >= $start AND signal.id < $end
WITH signal ORDER BY signal.id DESC LIMIT $last
RETURN collect(signal.at.epochMillis) AS times, collect(signal.value) AS values
