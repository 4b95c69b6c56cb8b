MERGE (vocabulary:Vocabulary {id: 'vocabulary'})
SET vocabulary.linked_at = $at
