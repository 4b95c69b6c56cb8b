MATCH (engagement:Engagement)-[:INCLUDES]->(question:ValidationQuestion) WHERE engagement.id IN $ids
RETURN engagement.id AS engagement, question {
  .*,
  entity: [(question)-[:ABOUT]->(entity) | entity.name][0],
  if_yes: COLLECT { MATCH (question)-[link:REVISES_IF_YES]->(h) RETURN link {.*, hypothesis: h.name} AS item ORDER BY h.position },
  if_no: COLLECT { MATCH (question)-[link:REVISES_IF_NO]->(h) RETURN link {.*, hypothesis: h.name} AS item ORDER BY h.position },
  // A reply to an earlier wording may not answer this one.
  reply: COLLECT {
    MATCH (reply:Reply)-[:ANSWERS]->(question) WHERE reply.question = question.text
    RETURN reply {.id, .text, .yes, .engine, .replied_by, .replied_on} AS item ORDER BY reply.recorded_at DESC LIMIT 1
  }[0]
} AS part
ORDER BY question.position
