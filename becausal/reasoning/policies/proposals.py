"""Turns recurring exceptions into proposed amendments, which a reviewer adopts or declines."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from becausal.graph import policies, policies_learning
from becausal.graph.database import Reads
from becausal.graph.ledger import Change
from becausal.reasoning.policies.backtests import amended, backtest, rule_named
from becausal.reasoning.policies.definitions import as_yaml, check_definition
from becausal.reasoning.policies.expressions import facts_of
from becausal.reasoning.policies.patterns import find_patterns
from becausal.reasoning.policies.rules import Rulebook
from becausal.reasoning.policies.segments import FEWEST_EXCEPTIONS
from becausal.reasoning.policies.service import MOST_CASES, add_version, get_policy, remark, versions_of
from becausal.schema.access import Caller, Role
from becausal.schema.base import stable_id
from becausal.schema.errors import Conflict, InvalidInput, NotFound
from becausal.schema.policies import PolicyVersion, RuleState
from becausal.schema.policy_learning import PastCase, Pattern, PolicyProposal, ProposalSearch, ProposalState
from becausal.workspace import Workspace


def propose_amendments(ws: Workspace, caller: Caller, name: str) -> ProposalSearch:
    """An open proposal whose evidence has changed gives way to a new one."""
    caller.require(Role.CONTRIBUTOR)
    policy, now = get_policy(ws, caller, name), ws.clock.now()
    cases = policies.cases(ws.db, policy.name, now, MOST_CASES)
    book = Rulebook(policy.definition)
    found = [_proposal(policy, pattern, cases, now) for pattern in find_patterns(book, cases)]

    def store(tx: Change) -> ProposalSearch:
        policies.lock(tx, policy.name)
        if versions_of(tx, policy.name)[-1].id != policy.id:
            raise Conflict(f"The policy {policy.name} has just changed; try again.")
        earlier = policies_learning.proposals(tx, policy.name)
        objections = {proposal.id: _objection(proposal, earlier) for proposal in found}
        _replace_open(tx, earlier, [proposal for proposal in found if not objections[proposal.id]])
        return ProposalSearch(
            policy=policy.name,
            examined=len(cases),
            proposals=policies_learning.proposals(tx, policy.name, ProposalState.OPEN),
            notices=[*filter(None, objections.values()), *notices],
        )

    notices = [] if found else list(_why_none(book, cases))
    return ws.change(caller, "policy.propose", store)


def list_proposals(
    ws: Workspace, caller: Caller, policy: str | None = None, state: ProposalState | None = None
) -> list[PolicyProposal]:
    """Newest first."""
    caller.require(Role.READER)
    return policies_learning.proposals(ws.db, get_policy(ws, caller, policy).name if policy else None, state)


def get_proposal(ws: Workspace, caller: Caller, proposal_id: str) -> PolicyProposal:
    caller.require(Role.READER)
    return _find(ws.db, proposal_id)


def get_proposals(ws: Workspace, caller: Caller, ids: Sequence[str]) -> dict[str, PolicyProposal]:
    caller.require(Role.READER)
    return {proposal.id: proposal for proposal in policies_learning.proposals(ws.db, ids=list(ids))}


def adopt_proposal(
    ws: Workspace, caller: Caller, proposal_id: str, reason: str | None = None
) -> PolicyProposal:
    """The amended policy is in force at once, as the next version."""
    caller.require(Role.REVIEWER)

    def adopt(tx: Change) -> PolicyProposal:
        proposal = _settle(tx, proposal_id, ProposalState.ADOPTED, remark(reason))
        policy = versions_of(tx, proposal.policy)[-1]
        definition = amended(policy.definition, proposal.pattern)
        check_definition(definition)
        add_version(tx, definition, policy.version + 1, proposal.reason or proposal.summary, proposal.id)
        return proposal

    return ws.change(caller, "policy.adopt", adopt)


def decline_proposal(ws: Workspace, caller: Caller, proposal_id: str, reason: str) -> PolicyProposal:
    caller.require(Role.REVIEWER)
    if not (why := remark(reason)):
        raise InvalidInput("Give the reason for declining it.")
    return ws.change(
        caller, "policy.decline", lambda tx: _settle(tx, proposal_id, ProposalState.DECLINED, why)
    )


def _proposal(
    policy: PolicyVersion, pattern: Pattern, cases: list[PastCase], now: datetime
) -> PolicyProposal:
    result, changed = backtest(policy.definition, pattern, cases)
    evidence = [result.exceptions_ended.model_dump_json(), *result.cautions, *changed]
    return PolicyProposal(
        id=stable_id("policyproposal", policy.id, pattern.rule, pattern.exemption, *evidence),
        policy=policy.name,
        version=policy.version,
        state=ProposalState.OPEN,
        summary=(
            f"Where {pattern.segment}, {pattern.exceptions} of {pattern.cases} decisions were exceptions to "
            f"{pattern.rule}, against {pattern.exceptions_elsewhere} of {pattern.cases_elsewhere} elsewhere."
        ),
        pattern=pattern,
        rule_text=as_yaml(rule_named(amended(policy.definition, pattern), pattern.rule)),
        backtest=result,
        changed=changed,
        proposed_at=now,
    )


def _objection(proposal: PolicyProposal, earlier: list[PolicyProposal]) -> str | None:
    refused, granted = proposal.backtest.refusals_reversed, proposal.backtest.exceptions_ended
    if refused.decisions >= granted.decisions:
        return (
            f"{proposal.summary} Nothing is proposed, since {refused.decisions} like them were turned down."
        )
    for old in earlier:
        shared = len(set(old.changed) & set(proposal.changed))
        declined = old.state is ProposalState.DECLINED and old.pattern.rule == proposal.pattern.rule
        if declined and 2 * shared > len(proposal.changed):
            return f"{proposal.summary} {old.settled_by} declined that; it returns when its cases double."
    return None


def _replace_open(tx: Change, earlier: list[PolicyProposal], wanted: list[PolicyProposal]) -> None:
    states = {old.id: old.state for old in earlier}
    open_ids = {old.id for old in earlier if old.state is ProposalState.OPEN}
    wanted_ids = {proposal.id for proposal in wanted}
    for proposal in wanted:
        if proposal.id not in states:
            policies_learning.add_proposal(tx, proposal)
    policies_learning.set_state(tx, sorted(wanted_ids - open_ids), ProposalState.OPEN)
    policies_learning.set_state(tx, sorted(open_ids - wanted_ids), ProposalState.OUTDATED)
    tx.about(*sorted(wanted_ids ^ open_ids))
    if wanted_ids == open_ids:
        tx.nothing_changed()


def _why_none(book: Rulebook, cases: list[PastCase]) -> Iterator[str]:
    if not cases:
        yield "No decision names this policy yet."
        return
    facts = [facts_of(past.case, book.fields) for past in cases]
    for rule in book.rules:
        states = [rule.state(each) for each in facts]
        granted = sum(
            state is RuleState.BROKEN and past.is_exception and past.went_ahead
            for past, state in zip(cases, states, strict=True)
        )
        name = rule.rule.name
        if unjudged := states.count(RuleState.UNDETERMINED):
            yield f"{name} could not judge {unjudged} decisions; it needs {', '.join(rule.require.fields)}."
        if granted >= FEWEST_EXCEPTIONS and RuleState.MET not in states:
            yield f"No decision kept {name}. Record the ordinary ones too: exceptions are compared with them."
        elif granted >= FEWEST_EXCEPTIONS:
            yield f"The {granted} exceptions to {name} cluster in no segment by more than chance."
        elif granted:
            yield f"Exceptions to {name} so far: {granted}. A pattern takes at least {FEWEST_EXCEPTIONS}."


def _find(db: Reads, proposal_id: str) -> PolicyProposal:
    for proposal in policies_learning.proposals(db, ids=[proposal_id]):
        return proposal
    raise NotFound(f"No proposal has the id {proposal_id[:100]}; see `becausal policy proposals`.")


def _settle(tx: Change, proposal_id: str, state: ProposalState, reason: str | None) -> PolicyProposal:
    policies.lock(tx, _find(tx, proposal_id).policy)
    proposal = _find(tx, proposal_id)
    if proposal.state is ProposalState.OUTDATED:
        raise Conflict(
            f"The policy or its decisions have changed; run `becausal policy propose {proposal.policy}`."
        )
    if proposal.state is not ProposalState.OPEN:
        raise Conflict(f"{proposal.settled_by} has already {proposal.state} this proposal.")
    policies_learning.settle(tx, proposal_id, state, reason)
    tx.about(proposal_id, reason=reason)
    return _find(tx, proposal_id)
