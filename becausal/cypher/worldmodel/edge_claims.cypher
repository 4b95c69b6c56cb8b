// A claim stands while its document's current text still holds its quote, whatever has been reread since.
// Erasure deletes the claim and blanks its evidence; the link keeps all that is not the document's words.
UNWIND $edges AS id
MATCH (:CausalEdge {id: id})-[link:SUPPORTED_BY|CONTRADICTED_BY]->(evidence:Evidence)
      -[:QUOTES]->(version)<-[:HAS_VERSION]-(document:Document)
OPTIONAL MATCH (claim:Claim {id: link.claim})
RETURN id AS edge, type(link) = 'SUPPORTED_BY' AS supports, evidence.id AS evidence,
       link {
         .sign, .cause, .effect, .stance, .modality, .confidence,
         id: link.claim, source_key: link.independent_source, document_id: document.id,
         population: claim.population, place: claim.place, condition: claim.condition,
         size: claim.size, delay: claim.delay,
         current: version:CurrentVersion OR EXISTS {
           (document)-[:HAS_VERSION]->(latest:CurrentVersion) WHERE latest.text CONTAINS evidence.quote
         }
       } AS claim
ORDER BY link.position
