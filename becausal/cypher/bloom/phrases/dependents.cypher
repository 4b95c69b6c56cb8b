// The edges, answers, reports and decisions that lean on a document
// @phrase what depends on $document
// @suggest document Document.name
MATCH path = (:Document {name: $document})-[:HAS_VERSION]->()<-[:QUOTES]-(:Evidence)
             (()<-[:SUPPORTED_BY|CONTRADICTED_BY|CITES|USED|INCLUDES|WEIGHS|BASED_ON]-
              (:CausalEdge|Answer|Finding|Dossier|Report|Decision)){1,4}
RETURN path LIMIT 500
