// A domain's active model, as variables and arrows
// @phrase model of $domain
// @suggest domain Domain.name
MATCH (:WorldModel {status: 'active', domain: $domain})-[:INCLUDES]->(cause:ModelVariable)
MATCH path = (cause)-[:INCREASES|DECREASES|AFFECTS]->{0,1}(:ModelVariable)
RETURN path
