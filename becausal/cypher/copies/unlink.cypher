UNWIND $documents AS id
MATCH (:Document {id: id})-[link:COPY_OF]-(other:Document)
DELETE link
RETURN DISTINCT other.id AS id
