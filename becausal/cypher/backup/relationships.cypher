MATCH (start)-[link]->(end)
RETURN elementId(start) AS start, type(link) AS type, elementId(end) AS end, properties(link) AS properties
