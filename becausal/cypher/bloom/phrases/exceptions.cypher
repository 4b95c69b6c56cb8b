// The decisions that set a policy aside, with their approvals
// @phrase exceptions to $policy
// @suggest policy Decision.policy
MATCH path = (:Decision {policy: $policy, is_exception: true})-[:EXCEPTION_TO|AUTHORISED_BY|APPROVED_BY]->{0,1}()
RETURN path LIMIT 500
