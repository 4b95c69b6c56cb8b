// For each policy and rule: how often it was set aside, and how those decisions turned out.
// A decision may name a policy that is kept elsewhere, so this groups by the name that it recorded.
// @date since = null : Only decisions from this day on.
MATCH (decision:Decision)
WHERE decision.policy IS NOT NULL AND ($since IS NULL OR date(decision.decided_at) >= $since)
WITH decision.policy AS policy, count(*) AS decisions, collect(CASE WHEN decision.is_exception THEN decision END) AS found
UNWIND found AS exception
WITH policy, decisions, exception.policy_rule AS rule, count(*) AS exceptions,
     count(CASE WHEN exception.verdict = 'good' THEN 1 END) AS turned_out_good,
     count(CASE WHEN exception.verdict = 'bad' THEN 1 END) AS turned_out_bad
RETURN policy, rule, exceptions, round(100.0 * exceptions / decisions, 1) AS percent_of_decisions,
       turned_out_good, turned_out_bad
ORDER BY exceptions DESC, policy, rule
