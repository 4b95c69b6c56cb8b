"""Policies, how they are working, proposals to amend them, and approvals."""

import difflib

from starlette.responses import Response

from becausal.reasoning.policies import approvals, monitoring, proposals, service
from becausal.schema.approvals import ApprovalRequest, ApprovalState
from becausal.schema.errors import CallerError, InvalidInput
from becausal.schema.policy_learning import PeriodLength, ProposalState
from becausal.schema.signals import in_utc
from becausal.schema.wording import counted
from becausal.web.addresses import url
from becausal.web.drawing.charts import Event, chart
from becausal.web.problems import told
from becausal.web.visit import Pages, Visit

pages = Pages()


@pages.get("/policies")
def policies(visit: Visit) -> Response:
    return visit.show(
        "policies/list.html",
        policies=visit.call(service.list_policies),
        proposals=visit.call(proposals.list_proposals, None, ProposalState.OPEN),
    )


@pages.post("/policies/add")
def add(visit: Visit) -> Response:
    form = visit.fields
    added = visit.call(service.add_policy, form.needed("definition"), form.maybe("reason"))
    return visit.go(url("policy", added.name), f"Version {added.version} is in force.")


@pages.get("/policy/{name:path}")
def policy(visit: Visit) -> Response:
    query = visit.fields
    found = visit.call(service.get_policy, visit.name, query.whole("version"))
    history = visit.call(service.policy_history, found.name)
    report = visit.call(
        monitoring.policy_report, found.name, query.choice("by", PeriodLength) or PeriodLength.MONTH
    )
    rates = [
        (in_utc(p.start), 100 * p.exception_rate) for p in report.periods if p.exception_rate is not None
    ]
    amended = [Event(f"v{each.version}", each.added_at) for each in history if each.version > 1]
    check, problem = None, None
    try:
        if query.text("case"):
            check = visit.call(service.check_policy, found.name, query.facts("case"), found.version)
    except CallerError as error:
        problem = told(error)
    before = next((each.text for each in history if each.version == found.version - 1), found.text)
    return visit.show(
        "policies/one.html",
        policy=found,
        history=history,
        lines=[
            line for line in difflib.ndiff(before.splitlines(), found.text.splitlines()) if line[0] != "?"
        ],
        report=report,
        chart=chart(rates, events=amended) if len(rates) > 1 else None,
        proposals=[
            each
            for each in visit.call(proposals.list_proposals, found.name)
            if each.state is not ProposalState.OUTDATED
        ],
        alerts=visit.call(monitoring.list_policy_alerts, found.name),
        check=check,
        problem=problem,
    )


@pages.post("/policies/examine")
def examine(visit: Visit) -> Response:
    search = visit.call(proposals.propose_amendments, visit.fields.needed("policy"))
    found = f"{counted(len(search.proposals), 'proposal')} from {counted(search.examined, 'decision')}."
    return visit.back(" ".join([found, *search.notices]))


@pages.post("/policies/acknowledge")
def acknowledge(visit: Visit) -> Response:
    visit.call(monitoring.acknowledge_policy_alert, visit.fields.needed("alert"))
    return visit.back("Acknowledged.")


@pages.get("/proposal/{name}")
def proposal(visit: Visit) -> Response:
    return visit.show("policies/proposal.html", proposal=visit.call(proposals.get_proposal, visit.name))


@pages.post("/proposal/{name}")
def settle_proposal(visit: Visit) -> Response:
    form = visit.fields
    if not form.flag("adopt"):
        visit.call(proposals.decline_proposal, visit.name, form.needed("reason"))
        return visit.back("Declined.")
    adopted = visit.call(proposals.adopt_proposal, visit.name, form.maybe("reason"))
    return visit.go(url("policy", adopted.policy), "Adopted: the amended policy is in force.")


@pages.get("/approvals")
def requests(visit: Visit) -> Response:
    state = visit.fields.choice("state", ApprovalState)
    found = visit.paged(lambda skip, limit: visit.call(approvals.list_approvals, state, limit, skip))
    return visit.show("policies/approvals.html", approvals=found, states=list(ApprovalState))


@pages.post("/approvals")
def request(visit: Visit) -> Response:
    form = visit.fields
    asked = ApprovalRequest(
        subject=form.needed("subject"),
        reason=form.needed("reason"),
        case=form.facts("case"),
        policy=form.maybe("policy"),
    )
    return visit.go(url("approval", visit.call(approvals.request_approval, asked).id), "It is in the inbox.")


@pages.get("/approval/{name}")
def approval(visit: Visit) -> Response:
    return visit.show("policies/approval.html", approval=visit.call(approvals.get_approval, visit.name))


@pages.post("/approval/{name}")
def settle_approval(visit: Visit) -> Response:
    ways = {
        ApprovalState.GRANTED: approvals.grant_approval,
        ApprovalState.REFUSED: approvals.refuse_approval,
        ApprovalState.WITHDRAWN: approvals.withdraw_approval,
    }
    if (state := visit.fields.chosen("state", ApprovalState)) not in ways:
        raise InvalidInput("A request can be granted, refused or withdrawn; choose one.")
    visit.call(ways[state], visit.name, visit.fields.maybe("note"))
    return visit.back(f"{state.capitalize()}.")
