UNWIND $ids AS id
MATCH (d:Decision {id: id})
OPTIONAL MATCH (d)-[:IMPORTED_FROM]->(:DocumentVersion)<-[:HAS_VERSION]-(document:Document)
RETURN d {
    .id, .key, .type, .actor_type, .decided_at, .is_exception, .exception_reason, .automatic, .recorded_by,
    .recorded_at, .audit_id, title: coalesce(d.title, d.key), status: d.recorded_status,
    rationale: coalesce(d.rationale, ''), reasoning: coalesce(d.reasoning, []),
    erased: d.erased IS NOT NULL AND NOT d:CurrentDecision, document: document.name, document_id: document.id,
    actor: head([(d)-[:DECIDED_BY]->(actor) | actor.name]),
    policy: CASE WHEN d.policy IS NOT NULL THEN {name: d.policy, version: d.policy_version, rule: d.policy_rule} END,
    based_on: COLLECT { MATCH (d)-[:BASED_ON]->(record) RETURN record.id ORDER BY record.id },
    entities: COLLECT { MATCH (d)-[:ABOUT]->(entity) RETURN entity {.name, .kind} AS named ORDER BY entity.key },
    approvers: COLLECT {
      MATCH (d)-[link:APPROVED_BY]->(actor)
      RETURN link {.role, .approved_at, .note, name: actor.name} AS told ORDER BY link.position
    } + COLLECT {
      MATCH (d)-[:AUTHORISED_BY]->(approval)<-[:SETTLES]-(ruling)
      RETURN ruling {.note, name: ruling.settled_by, role: ruling.settled_as, approved_at: ruling.settled_at,
                     approval: approval.id} AS granted ORDER BY ruling.settled_at
    },
    precedents: COLLECT {
      MATCH (d)-[link:FOLLOWED]->(o)
      RETURN o {.id, .key, .decided_at, title: o.heading, relevance: link.relevance} ORDER BY link.position
    },
    supersedes: COLLECT {
      MATCH (d)-[:SUPERSEDES]->(o) RETURN o {.id, .key, .decided_at, title: o.heading} ORDER BY o.decided_at
    },
    superseded_by: COLLECT {
      MATCH (d)<-[:SUPERSEDES]-(o) WHERE d.status = 'superseded' AND NOT o.status IN ['proposed', 'rejected']
      RETURN o {.id, .key, .decided_at, title: o.heading} ORDER BY o.decided_at
    },
    possibly_superseded_by: COLLECT {
      MATCH (d)<-[:POSSIBLY_SUPERSEDES]-(o) RETURN o {.id, .key, .decided_at, title: o.heading} ORDER BY o.decided_at
    },
    cites: COLLECT {
      MATCH (d)-[:CITES]->(o:Decision) RETURN o {.id, .key, .decided_at, title: o.heading} ORDER BY o.decided_at
    },
    incidents: COLLECT {
      MATCH (d)-[:CITES]->(incident:Incident)-[:STATED_IN]->(heading)-[:QUOTES]->(version:CurrentVersion)
      RETURN {id: incident.id, summary: heading.quote} ORDER BY version.date
    }
  } AS decision,
  d {.alternatives, .outcome, .context} AS encoded,
  COLLECT {
    MATCH (d)-[:CONSULTED]->(input)
    RETURN input {.system, .entity, .query, .result, .relevance, .retrieved_at} AS given ORDER BY input.position
  } AS inputs,
  COLLECT {
    MATCH (d)-[:AMENDED_BY]->(a)
    RETURN a {.id, .number, .reason, .status, .changes, .amended_by, .amended_at,
              superseded_by: head([(a)-[:SUPERSEDED_BY]->(o) | o {.id, .key, .decided_at, title: o.heading}])}
    ORDER BY a.number
  } AS amendments,
  COLLECT {
    MATCH (d)-[:TURNED_OUT]->(o)
    RETURN o {.id, .number, .verdict, .note, .measures, .observed_at, .recorded_by, .recorded_at,
              based_on: [(o)-[:BASED_ON]->(record) | record.id]}
    ORDER BY o.observed_at, o.number
  } AS outcomes
