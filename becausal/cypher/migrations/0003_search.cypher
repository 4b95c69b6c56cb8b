// Search sees only current passages: old and forgotten ones lose the label, and with it both indexes.
CREATE VECTOR INDEX passage_meaning IF NOT EXISTS FOR (n:CurrentPassage) ON (n.embedding)
OPTIONS {indexConfig: {`vector.dimensions`: $dimensions, `vector.similarity_function`: 'cosine'}};
CREATE FULLTEXT INDEX passage_words IF NOT EXISTS FOR (n:CurrentPassage) ON EACH [n.text, n.context]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'english'}};
