MATCH (subject:Variable)-[link:SAME_AS|OPPOSITE_OF|NARROWER_THAN|DISTINCT_FROM]->(target:Variable)
WHERE link.origin IN $origins
RETURN subject.id AS subject, type(link) AS type, target.id AS target, link.origin AS origin,
       coalesce(link.polarity, '+') AS polarity
