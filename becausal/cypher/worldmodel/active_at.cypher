MATCH (model:WorldModel)<-[:REVIEWS]-(review:Review)
WHERE review.action IN ['approve', 'roll_back'] AND review.at <= $moment
WITH model ORDER BY review.position DESC
RETURN model.domain AS domain, head(collect(model.id)) AS version
