MATCH (acronym:Acronym)-[:DEFINED_IN]->(:CurrentVersion)
RETURN DISTINCT acronym.short AS short, acronym.long AS long
