MATCH (nudge:Nudge {id: $id})
CREATE (response:NudgeResponse:Sealed)-[:RESPONDS_TO]->(nudge)
SET response = $response
WITH nudge
MATCH (engagement:Engagement {id: $opened})
CREATE (nudge)-[:OPENED]->(engagement)
