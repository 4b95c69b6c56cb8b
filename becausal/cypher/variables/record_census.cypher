MATCH (vocabulary:Vocabulary)
SET vocabulary.census = $census
