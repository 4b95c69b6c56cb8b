MATCH (passage:CurrentPassage) RETURN count(passage) AS passages
