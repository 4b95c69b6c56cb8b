MERGE (run:Run {id: $run.id})
  ON CREATE SET run = $run, run.lease_until = datetime.realtime() + duration({seconds: $lease})
