MATCH (observation:Observation)-[:ABOUT]->(:Metric|Implementation|Engagement {id: $about})
RETURN observation ORDER BY observation.at, observation.id
