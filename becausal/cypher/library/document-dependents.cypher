// The edges, answers and decisions that lean on a document, in any of its versions.
// `becausal lineage DOCUMENT --downstream` goes further, along every kind of provenance link.
// @text document : The document's name within its source.
MATCH (:Document {name: $document})-[:HAS_VERSION]->(version:DocumentVersion)
CALL (version) {
  // From a quote to an edge, to the model or answer that holds it, to a decision, and to those that followed it.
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
  MATCH (version)<-[:IMPORTED_FROM]-(decision:Decision)
  RETURN decision AS dependent
}
MATCH (dependent)<-[:BASED_ON|FOLLOWED]-{0,5}(found)
WHERE found = dependent OR found:Decision AND NOT (dependent:WorldModel AND NOT (found)-[:BASED_ON]->(dependent))
WITH DISTINCT found
RETURN [label IN labels(found) WHERE label <> 'Sealed'][0] AS kind,
       coalesce(found.summary, found.heading, [(found)-[:ANSWERS]->(asked) | asked.text][0], found.id) AS what,
       found.version AS model, found.id AS id
ORDER BY kind, what, id
