// The surest paths of up to four steps that take a delayed edge and visit no variable twice.
MATCH path = (:ModelVariable {id: $cause})-[:INCREASES|DECREASES|AFFECTS*1..4]->(:ModelVariable {id: $effect})
WHERE any(arrow IN relationships(path) WHERE arrow.delayed)
  AND all(variable IN nodes(path) WHERE single(other IN nodes(path) WHERE other = variable))
RETURN [variable IN nodes(path) | variable.name] AS names,
       reduce(product = 1.0, arrow IN relationships(path) | product * arrow.confidence) AS confidence
ORDER BY confidence DESC, names LIMIT $top
