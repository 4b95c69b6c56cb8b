MATCH ()-[link]->()
WITH link LIMIT $limit
DELETE link
RETURN count(*) AS deleted
