// The edges, answers, reports and decisions that lean on a document, in any of its versions.
// `becausal lineage DOCUMENT --downstream` goes further, along every kind of provenance link.
// @text document : The document's name within its source.
MATCH (:Document {name: $document})-[:HAS_VERSION]->(version:DocumentVersion)
CALL (version) {
  MATCH (version)<-[:QUOTES]-(:Evidence)<-[:SUPPORTED_BY|CONTRADICTED_BY]-(edge:CausalEdge)
  RETURN edge AS dependent
  UNION
  MATCH (version)<-[:QUOTES]-(:Evidence)<-[:CITES]-(answer:Answer)
  RETURN answer AS dependent
  UNION
  MATCH (version)<-[:QUOTES]-(:Evidence)<-[:SUPPORTED_BY|CONTRADICTED_BY]-(:CausalEdge)
        <-[:USED|INCLUDES]-(whole:Answer|WorldModel)
  RETURN whole AS dependent
  UNION
  MATCH (version)<-[:QUOTES]-(:Evidence)<-[:CITES]-(:Finding)<-[:INCLUDES]-(:Dossier)<-[:WEIGHS]-(report:Report)
  RETURN report AS dependent
  UNION
  MATCH (version) (()-[:HAS_VERSION|QUOTES]-(:Document|Evidence)){0,1} ()<-[:IMPORTED_FROM|BASED_ON]-(decision:Decision)
  RETURN decision AS dependent
}
// The decisions that were based on any of those, and the decisions that followed them.
MATCH (dependent) (()<-[:BASED_ON|FOLLOWED]-(:Decision)){0,5} (found)
WITH DISTINCT found
RETURN [label IN labels(found) WHERE label IN ['CausalEdge', 'WorldModel', 'Answer', 'Report', 'Decision']][0] AS kind,
       coalesce(found.summary, found.heading, [(found)-[:ANSWERS]->(asked) | asked.text][0], found.id) AS what,
       found.version AS model, found.id AS id
ORDER BY kind, what, id
