# The least role for each way in: a GraphQL field, a route or an MCP tool. Adding one without a line here fails CI.

nobody:
  GET: >
    /health /health/live /health/ready /metrics /oidc/callback /oidc/start /sign-in
  POST: >
    /sign-in
  ANY: >
    /static

reader:
  query: >
    alerts allAccuracyRecords allAcronyms allActors allAlerts allAmendments allAnswers allApprovalRulings
    allApprovals allAuditEntries allBeliefs allCausalEdges allClaims allConflicts allConstraints allDataChecks
    allDecisionOutcomes allDecisions allDocumentVersions allDocuments allDomains allDossierReviews allDossiers
    allEngagements allEnrichments allEntities allEvidence allExpectations allExperiences allFacts allFindings
    allHypotheses allIdentities allImplementations allIncidents allInputs allInquiries allMetrics
    allModelVariables allNudgeResponses allNudges allObservations allOmissions allOutcomeChanges allOutcomes
    allPassages allPhaseChanges allPlanSteps allPolicies allPolicyAlerts allPolicyProposals allPolicyVersions
    allPredictions allPromptVersions allQuestions allRatings allReassessments allRemedies allReplies
    allReports allReviews allRewards allRunItems allRuns allScopeConstraints allSections allSignals allSources
    allSpans allStakeholders allStatements allTrackings allTraits allTuningCandidates allTuningTargets
    allValidationQuestions allVariables allWatches allWorldModels answer answers approval approvals
    auditEntries belief beliefs bloomPerspective calibration checkPolicy decision decisions document documents
    dossier edgeResults embeddings engagement engagements enrichment enrichmentStatus evidence glossary impact
    incidentTriggers incidents inquiries inquiry largestFileMb lineage llm me mergeSuggestions metric
    metricImpact metrics model modelClusters modelDiff modelFile modelHistory modelLevers modelPaths models
    node nodes nudge nudges policies policy policyAlerts policyHistory policyProposals policyReport precedents
    prompts remedies report reversals rollouts run runs search series source sources trackings trend
    tuningCandidate tuningCandidates tuningStatus variables verify verifyAudit
  mutation: >
    ask cancelRun openInbox rate retryRun startAsk
  subscription: >
    runProgress
  POST: >
    /ask /graphql /ratings /run/{name}/cancel /run/{name}/retry /sign-in/codes /sign-out
  GET: >
    / /admin /admin/audit /admin/cost /admin/runs /admin/tuning /answer/{name} /answer/{name}/brief
    /approval/{name} /approvals /ask /belief/{name} /beliefs /calibration /candidate/{name} /decision/{name}
    /decisions /decisions/new /decisions/reversals /document/{name} /documents /engagement/{name}
    /engagement/{name}/known /engagements /evidence/{name} /graphql /incidents /incidents/remedies
    /inquiry/{name} /inquiry/{name}/report /lineage/{name} /metric/{name} /model/{name} /model/{name}/changes
    /model/{name}/file /model/{name}/history /model/{name}/paths /model/{name}/tools /models /nudge/{name}
    /nudges /object /object/{name} /policies /policy/{name} /precedents /proposal/{name} /research /run/{name}
    /search /signals/metrics /source/{name} /sources /variables /variables/glossary /variables/suggestions
    /version/{name} /{name}
  ANY: >
    /graphql /mcp
  tool: >
    ask beliefs check_policy find_claims lineage paths precedents search verify

contributor:
  query: >
    estimateIngest missingFiles proposedScope readClaims
  mutation: >
    adjustOutcomes advanceEngagement amendDecision buildModel chooseHypothesis decideInquiry deferHypothesis
    escalateAnswer evaluate generateHypotheses importDecisions importModel ingest loadSignals
    proposeAmendments reassessEngagement recordDecisions recordObservation recordOutcome recordSignals
    replyToQuestions requestApproval reread respondToNudge reviseEngagement setMetric startEngagement
    startEnrichment startResearch stopWatch storeFiles suggestEdges syncSignalSource syncSource trackAnswer
    tune validateModel watchMetric withdrawApproval
  POST: >
    /admin/tuning/start /answer/{name}/escalate /answer/{name}/track /approvals /decisions/amend
    /decisions/import /decisions/new /decisions/outcome /documents/reread /documents/upload
    /engagement/{name}/adjust /engagement/{name}/advance /engagement/{name}/choose /engagement/{name}/defer
    /engagement/{name}/generate /engagement/{name}/hypothesis /engagement/{name}/outcome
    /engagement/{name}/reassess /engagement/{name}/reply /engagement/{name}/revise /engagements
    /inquiry/{name}/decide /model/{name}/suggest /model/{name}/validate /models/build /models/import
    /nudge/{name} /policies/examine /research /signals /signals/load /signals/metric /signals/observe
    /signals/record /signals/unwatch /signals/watch /sources/sync
  GET: >
    /engagement/{name}/choose
  tool: >
    record_decision

reviewer:
  mutation: >
    acknowledgePolicyAlert addPolicy adoptCandidate adoptProposal approveDossier approveModel checkDossier
    clearGlossary declineProposal forget grantApproval importGlossary markFindingWrong markSummary
    mergeVariables refuseApproval rejectCandidate rejectModel renameVariable requestModelChanges reviewModel
    rollBackModel rollBackTuning ruleOnReversal scheduleTuning sendDossierBack splitVariable
  POST: >
    /admin/tuning/roll-back /approval/{name} /candidate/{name} /decisions/reversals /documents/forget
    /documents/summary /dossier/{name}/approve /dossier/{name}/check /dossier/{name}/send-back
    /dossier/{name}/wrong /model/{name}/decide /model/{name}/rule /policies/acknowledge /policies/add
    /proposal/{name} /variables/glossary /variables/glossary/clear /variables/merge /variables/rename
    /variables/split

admin:
  query: >
    allSignalSources allTokens allToolServers tokens toolServers
  mutation: >
    addSignalSource addSource addToolServer createToken removeMetric removeSignalSource removeSource
    removeToolServer revokeToken
  GET: >
    /admin/tokens /backup
  POST: >
    /admin/tokens /admin/tokens/revoke /restore /sources/add /sources/remove
