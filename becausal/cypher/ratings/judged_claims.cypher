// The latest word on each claim of one reader.
MATCH (review:Review)-[judged:JUDGED]->(claim:Claim {reader: $reader})
WITH claim, judged, review ORDER BY review.at DESC, review.position DESC
WITH claim, head(collect({right: judged.right, at: review.at})) AS last
MATCH (claim)-[:STATED_IN]->()-[:QUOTES]->()<-[:HAS_VERSION]-(document:Document)
RETURN coalesce(document.independent_source, document.id) AS source, claim.confidence AS confidence,
       last.right AS right, last.at AS at
ORDER BY claim.id
