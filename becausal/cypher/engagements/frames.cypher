MATCH (engagement:Engagement) WHERE engagement.id IN $ids
RETURN engagement {
  .id, .title, .owner, .opened_on, .request, .domain, .notes,
  model: [(engagement)-[:USED]->(model) | model.id][0],
  based_on: [(engagement)-[:BASED_ON]->(origin) | origin.id][0],
  offered: [(engagement)-[:OFFERS]->(offered) | offered.name][0],
  entities: COLLECT { MATCH (engagement)-[:ABOUT]->(entity) RETURN entity {.name, .kind} AS item ORDER BY entity.key },
  outcomes: COLLECT {
    MATCH (engagement)-[:INCLUDES]->(outcome:Outcome)
    RETURN outcome {.*, metric: [(outcome)-[:MEASURED_BY]->(metric) | metric.name][0]} AS item ORDER BY outcome.position
  },
  outcome_changes: COLLECT {
    MATCH (engagement)-[:INCLUDES]->(outcome:Outcome)-[:CHANGED_BY]->(change)
    RETURN change {.*, outcome: outcome.name} AS item ORDER BY change.position
  },
  constraints: COLLECT {
    MATCH (engagement)-[:INCLUDES]->(part:`Constraint`)
    RETURN part {.*, outcome: [(part)-[:GUARDS]->(outcome) | outcome.name][0]} AS item ORDER BY part.position
  },
  stakeholders: COLLECT {
    MATCH (engagement)-[:INCLUDES]->(part:Stakeholder)
    RETURN part {
      .name, .weight,
      outcomes: COLLECT { MATCH (part)-[:CARES_ABOUT]->(outcome) RETURN outcome.name ORDER BY outcome.position }
    } AS item ORDER BY part.position
  }
} AS engagement
