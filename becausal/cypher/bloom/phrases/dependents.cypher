// The edges, answers and decisions that lean on a document
// @phrase what depends on $document
// @suggest document Document.name
MATCH path = (:Document {name: $document})-[:HAS_VERSION]->()<-[:QUOTES]-(:Evidence)
             (()<-[:SUPPORTED_BY|CONTRADICTED_BY|CITES|USED|BASED_ON]-(:CausalEdge|Answer|Decision)){1,3}
RETURN path LIMIT 500
