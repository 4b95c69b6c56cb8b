// Questions whose answer has changed direction from one asking to the next.
MATCH (question:Question)<-[:ANSWERS]-(answer:Answer)
WITH question, answer ORDER BY answer.asked_at
WITH question, collect(answer) AS answers
UNWIND range(1, size(answers) - 1) AS position
WITH question, answers[position - 1] AS before, answers[position] AS after
WHERE before.direction <> after.direction
RETURN question.text AS question, before.direction AS was, after.direction AS became, after.asked_at AS asked_at,
       [(after)-[:USED]->(model:WorldModel) | model.id][0] AS model, after.id AS id
ORDER BY asked_at DESC
