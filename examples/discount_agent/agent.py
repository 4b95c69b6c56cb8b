"""Decides a request for a discount, and records why. See README.md."""

import argparse
import sys
from uuid import uuid4

from becausal.client import BecausalError, Client, Conflict, NotFound

from . import systems

POLICY = "discounts"
_DECISION = "query ($id: ID!) { decision(id: $id) { id title status decidedAt } }"


def recorded(client: Client, request: str) -> dict | None:
    """The decision that an earlier run made, which may have been left in the spool."""
    client.flush()
    try:
        return client.graphql(_DECISION, id=request)["decision"]
    except NotFound:
        return None


def decide(client: Client, key: str, discount: float, request: str, wait: float) -> str:
    """Returns what to tell the account executive. `request` names the request, across runs."""
    account = client.gather_context(
        lambda: systems.account(key),
        system="crm",
        entity="account",
        query=key,
        relevance="Its size and industry",
    )
    tickets = client.gather_context(
        lambda: systems.tickets(key),
        system="help desk",
        query=key,
        relevance="Outages may justify an exception",
    )
    name, severe = account.value["name"], tickets.value["severe_tickets"]
    context = {"industry": account.value["industry"], "arr": account.value["arr"], **tickets.value}
    case = {**context, "discount": discount}
    subject = f"{discount:.0%} discount for {name}"
    # A decision is made once. A second trace would have other times and precedents, and be refused.
    if earlier := recorded(client, request):
        if earlier["title"] != subject:
            raise Conflict(f"{request} was for another case ({earlier['title']}); give a new --request.")
        return told(earlier["status"] == "accepted", subject, earlier["id"])

    found = client.find_precedents(
        f"{subject}, which has {severe} severe tickets open",
        context={"industry": context["industry"]},
        policy=POLICY,
        proposal={"approved": True, "discount": discount},
        top=3,
    )
    check = client.check_policy(POLICY, case)
    approved, approvals = check.verdict == "allowed", []
    rationale = "It is within the policy." if approved else f"The policy's verdict is {check.verdict}."

    if check.verdict == "needs_approval":
        reason = " ".join([f"{name} has {severe} severe tickets open.", *found.warnings])
        asked = client.request_approval(subject, reason=reason, case=case, policy=POLICY, id=request)
        print(f"Waiting for a {asked.role}: becausal approval grant {asked.id}", file=sys.stderr, flush=True)
        answer = client.wait_for_approval(asked, timeout=wait)
        if answer.state == "pending":
            return f"Still pending. Run it again with --request {request}"
        approved, approvals = answer.granted, [answer] if answer.granted else []
        rationale = f"It is over the limit, and approval was {answer.state}. {answer.note or ''}"

    decision = client.record_decision(
        rationale,
        id=request,
        title=subject,
        type="exception" if approvals else "policy_application",
        status="accepted" if approved else "rejected",
        actor_type="agent",
        reasoning=[*(rule.explanation for rule in check.rules), *found.warnings],
        inputs=[account, tickets],
        outcome={"approved": approved, "discount": discount},
        policy=check,
        exception_reason=f"It breaks {', '.join(check.broken)}." if approvals else None,
        approvals=approvals,
        precedents=found.precedents,
        entities=[{"name": name, "kind": "customer"}],
        context=context,
    )
    return told(approved, subject, decision)


def told(approved: bool, subject: str, decision: str) -> str:
    return f"{'Approved' if approved else 'Refused'}: {subject}. Recorded as {decision}"


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("account", choices=systems.ACCOUNTS)
    parser.add_argument("percent", type=float)
    parser.add_argument("--request", default=f"discount-{uuid4().hex[:8]}", help="resume this request")
    parser.add_argument("--wait", type=float, default=600, help="seconds to wait for an approval")
    parser.add_argument("--spool", help="a file in which to buffer the decision")
    given = parser.parse_args(arguments)
    try:
        with Client(spool=given.spool) as client:
            print(decide(client, given.account, given.percent / 100, given.request, given.wait))
    except BecausalError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
