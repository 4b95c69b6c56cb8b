// For each group: 10 documents with their versions, 200 quotes, 150 claims, a model of 100 edges, 20 answers and 9 decisions.
// Three of its quotes are from one of $hubs much-cited documents, and its last decision follows one of the group before.
UNWIND range($first, $last) AS group
CALL (group) {
  WITH group, toString(group) + '_' AS key
  CALL (key) {
    UNWIND range(0, 9) AS n
    CREATE (:Document {id: 'document_' + key + n, name: 'Report ' + key + n})
           -[:HAS_VERSION]->(version:DocumentVersion:Sealed {id: 'version_' + key + n, title: 'Review ' + key + n})
    RETURN collect(version) AS versions
  }
  WITH *
  MATCH (hub:DocumentVersion {id: 'version_' + group % $hubs + '_0'})
  CALL (key, versions, hub) {
    UNWIND range(0, 199) AS n
    WITH n, CASE WHEN n < 3 THEN hub ELSE versions[n % 10] END AS version
    CREATE (quote:Evidence:Sealed {id: 'evidence_' + key + n, page: n,
                                   quote: 'Higher prices led more of the smaller customers to leave in week ' + n})
           -[:QUOTES]->(version)
    FOREACH (_ IN CASE WHEN n < 150 THEN [1] END |
      CREATE (:Claim:CurrentClaim {id: 'claim_' + key + n, summary: 'prices raise churn ' + n})-[:STATED_IN]->(quote))
    RETURN collect(quote) AS quotes
  }
  CREATE (model:WorldModel:Sealed {id: 'model_' + key + 'v1'})
  WITH key, quotes, model
  CALL (key, quotes, model) {
    UNWIND range(0, 99) AS n
    CREATE (model)-[:INCLUDES]->(edge:CausalEdge:Sealed {id: 'edge_' + key + n, summary: 'price ' + n + ' raises churn'})
    FOREACH (quote IN [step IN [0, 37, 83, 131] | quotes[(2 * n + step) % 200]] | CREATE (edge)-[:SUPPORTED_BY]->(quote))
    RETURN collect(edge) AS edges
  }
  CALL (key, quotes, edges, model) {
    UNWIND range(0, 19) AS n
    CREATE (answer:Answer:Sealed {id: 'answer_' + key + n, direction: 'down'})-[:USED]->(model)
    FOREACH (edge IN edges[5 * n..5 * n + 5] | CREATE (answer)-[:USED]->(edge))
    FOREACH (quote IN quotes[10 * n..10 * n + 6] | CREATE (answer)-[:CITES]->(quote))
    RETURN collect(answer) AS answers
  }
  UNWIND range(0, 8) AS n
  CREATE (decision:Decision:Sealed {id: 'decision_' + key + n, heading: 'Hold prices ' + key + n})
  FOREACH (answer IN answers[2 * n..2 * n + 2] | CREATE (decision)-[:BASED_ON]->(answer))
}
WITH group
MATCH (decision:Decision {id: 'decision_' + group + '_8'}), (earlier:Decision {id: 'decision_' + (group - 1) + '_0'})
CREATE (decision)-[:FOLLOWED]->(earlier)
