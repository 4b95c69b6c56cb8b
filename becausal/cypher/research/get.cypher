UNWIND $ids AS id
MATCH (inquiry:Inquiry {id: id})
RETURN inquiry {.id, .question, .asked_by, .asked_at} AS inquiry,
  head([(inquiry)-[:SYNTHESISED_IN]->(run) | run {.id, .state, .error}]) AS synthesis,
  COLLECT {
    MATCH (inquiry)<-[:ARGUES]-(dossier:Dossier)<-[produced:PRODUCED]-(run:Run)
    WHERE produced.revision = dossier.revision
    RETURN dossier {
      .id, .side, .position, .revision, notices: coalesce(dossier.notices, []), run: run {.id, .state, .error},
      findings: COLLECT { MATCH (dossier)-[:INCLUDES]->(finding) RETURN finding.id ORDER BY finding.number },
      history: COLLECT {
        MATCH (dossier)<-[:REVIEWS]-(review:DossierReview)
        WITH review ORDER BY review.number
        RETURN review {
          .id, .action, .revision, .reviewer, .at, .reason,
          findings: COLLECT { MATCH (review)-[:COVERS]->(finding) RETURN finding.id ORDER BY finding.number }
        }
      }
    } ORDER BY dossier.side DESC
  } AS dossiers,
  COLLECT {
    MATCH (inquiry)<-[:ARGUES]-()-[:PLANNED]->()-[:FOUND]->(finding)
    WITH DISTINCT finding
    MATCH (finding)-[:CITES]->(evidence)-[:QUOTES]->(version)<-[:HAS_VERSION]-(document)
    RETURN finding {
      .id, .side, .reason, .strength, .topic, .effect, .number, evidence: evidence.id,
      independent_source: document.independent_source, current: version:CurrentVersion
    }
  } AS findings,
  COLLECT {
    MATCH (inquiry)<-[:ARGUES]-()-[:INCLUDES]->(one)-[conflict:CONFLICTS_WITH]->(other)<-[:INCLUDES]-()
    RETURN {thesis: one.id, antithesis: other.id, reason: conflict.reason} ORDER BY one.number, other.number
  } AS contradictions,
  head(COLLECT {
    MATCH (inquiry)<-[:ARGUES]-()<-[:WEIGHS]-(report:Report)
    RETURN report {
      .id, .leaning, .engine, .created_at, notices: coalesce(report.notices, []),
      decision_ids: COLLECT {
        MATCH (report)<-[:BASED_ON]-(decision:Decision) RETURN decision.id ORDER BY decision.recorded_at
      }
    } LIMIT 1
  }) AS report,
  COLLECT {
    MATCH (inquiry)<-[:ARGUES]-()<-[:WEIGHS*0..1]-(owner)-[:STATES]->(statement)
    WITH DISTINCT owner, statement ORDER BY statement.number
    RETURN statement {
      .section, .text, .quoted, .engine, owner: owner.id,
      findings: COLLECT { MATCH (statement)-[cites:CITES]->(finding) RETURN finding.id ORDER BY cites.number }
    }
  } AS statements
