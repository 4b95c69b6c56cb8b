MATCH (:Metric {id: $id})-[:!MEASURES]-(user)
RETURN user.id AS id LIMIT 1
UNION
MATCH (:Metric {id: $id})<-[:MEASURES]-(user:!Signal)
RETURN user.id AS id LIMIT 1
