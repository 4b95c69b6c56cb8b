MATCH (nudge:Nudge) WHERE nudge.id IN $ids
RETURN nudge,
       head([(engagement)-[:GENERATED_NUDGE]->(nudge) | engagement.id]) AS engagement,
       head([(nudge)-[:OPENED]->(engagement) | engagement.id]) AS opened,
       [(nudge)-[:TRIGGERED_BY]->(cause) | cause.id] AS triggered_by,
       [(nudge)-[:RECOMMENDS]->(hypothesis) | hypothesis.id] AS recommends,
       [(nudge)-[:INFORMED_BY]->(ground) | ground.id] AS informed_by,
       COLLECT {
         MATCH (response:NudgeResponse)-[:RESPONDS_TO]->(nudge) RETURN response ORDER BY response.at
       } AS responses
