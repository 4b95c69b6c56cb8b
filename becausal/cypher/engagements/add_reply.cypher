MATCH (engagement:Engagement {id: $id})
CREATE (reply:Reply:Sealed)-[:GIVEN_IN]->(engagement)
SET reply = $reply
WITH reply
MATCH (question:ValidationQuestion {id: $question})
CREATE (reply)-[:ANSWERS]->(question)
