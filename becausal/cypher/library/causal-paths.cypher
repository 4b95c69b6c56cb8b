// The paths of up to five steps from one variable to another in an active model, the surest first.
// Each edge is also an arrow between its variables. A delayed one closes a loop, so it is left out.
// @text cause : The first variable's name.
// @text effect : The last variable's name.
// @int top = 20 : How many to list.
MATCH (model:WorldModel {status: 'active'})-[:INCLUDES]->(first:ModelVariable)
WHERE toLower(first.name) = toLower($cause)
MATCH path = (first)-[arrows:INCREASES|DECREASES|AFFECTS WHERE NOT arrows.delayed]->{1,5}(last:ModelVariable)
WHERE toLower(last.name) = toLower($effect)
RETURN model.id AS model, [variable IN nodes(path) | variable.name] AS variables,
       CASE
         WHEN any(arrow IN arrows WHERE arrow:AFFECTS) THEN null
         WHEN size([arrow IN arrows WHERE arrow:DECREASES]) % 2 = 0 THEN '+'
         ELSE '-'
       END AS sign,
       round(reduce(product = 1.0, arrow IN arrows | product * arrow.confidence), 3) AS confidence
ORDER BY confidence DESC, variables
LIMIT $top
