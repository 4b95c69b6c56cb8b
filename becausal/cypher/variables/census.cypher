// These counts are kept by the store, so they tell at no cost whether claims have come or gone.
OPTIONAL MATCH (vocabulary:Vocabulary)
RETURN vocabulary.census AS linked,
       [COUNT { (:Claim) }, COUNT { (:CurrentClaim) }, COUNT { (:Acronym) }] AS now
