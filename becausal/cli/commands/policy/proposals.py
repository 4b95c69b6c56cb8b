"""Proposed amendments."""

import click

from becausal.cli.commands.policy.rules import EVERY
from becausal.cli.output import emit, json_option, note, plain, show, show_table
from becausal.cli.paging import PAGE_INFO, pages
from becausal.cli.server import Json, connect
from becausal.schema.wording import counted

RESULTS = "{ decisions good mixed bad unknown }"
_PROPOSAL = f"""id policy version state summary ruleText changed proposedAt settledBy settledAt reason
  pattern {{ rule segment exemption exceptions cases exceptionsElsewhere casesElsewhere pValue }}
  backtest {{
    examined exceptionsLeft cautions exceptionsEnded {RESULTS} refusalsReversed {RESULTS}
    breachesExcused {RESULTS} withinRule {RESULTS}
  }}"""
_GROUPS = {
    "exceptions_ended": "Exceptions it would allow",
    "refusals_reversed": "Refusals it would allow",
    "breaches_excused": "Unmarked breaches it would allow",
    "within_rule": "For comparison: kept the rule",
}


@click.command()
@click.argument("name")
@json_option
def propose(name: str, as_json: bool) -> None:
    """Look for recurring exceptions to policy NAME, and propose amendments. The worker does this too."""
    mutation = f"""mutation ($policy: String!) {{
      proposeAmendments(policy: $policy) {{ policy examined notices proposals {{ {_PROPOSAL} }} }}
    }}"""
    search = connect().call(mutation, policy=name)
    for proposal in search["proposals"]:
        _print(proposal, as_json)
    if not search["proposals"]:
        note(f"Nothing to propose from {counted(search['examined'], 'decision')}.")
    for notice in search["notices"]:
        note(notice)


@click.command("proposals")
@click.argument("name", required=False)
@click.option("--all", "every", is_flag=True, help="Also those adopted, declined or outdated.")
@json_option
def list_proposals(name: str | None, every: bool, as_json: bool) -> None:
    """Show the open proposals, of every policy or of NAME."""
    query = f"""query ($policy: String, $state: PolicyProposalState, $first: Int!, $after: String) {{
      policyProposals(policy: $policy, state: $state, first: $first, after: $after) {{
        nodes {{ {_PROPOSAL} }} {PAGE_INFO}
      }}
    }}"""
    found = list(pages(connect(), query, EVERY, policy=name, state=None if every else "open"))
    for proposal in found:
        _print(proposal, as_json)
    if not found and not as_json:
        show("No proposals.")


@click.command()
@click.argument("proposal")
@click.option("--note", help="Why.")
@json_option
def adopt(proposal: str, note: str | None, as_json: bool) -> None:
    """Put a proposed amendment in force, as the policy's next version."""
    mutation = f"""mutation ($id: ID!, $note: String) {{
      adoptProposal(id: $id, note: $note) {{ {_PROPOSAL} }}
    }}"""
    adopted = connect().call(mutation, id=proposal, note=note)
    if as_json:
        emit(adopted)
    else:
        show(f"Version {adopted['version'] + 1} of {plain(adopted['policy'])} is in force.")


@click.command()
@click.argument("proposal")
@click.option("--reason", required=True, help="Why not.")
@json_option
def decline(proposal: str, reason: str, as_json: bool) -> None:
    """Decline a proposed amendment. It returns only if its cases double."""
    mutation = f"""mutation ($id: ID!, $reason: String!) {{
      declineProposal(id: $id, reason: $reason) {{ {_PROPOSAL} }}
    }}"""
    declined = connect().call(mutation, id=proposal, reason=reason)
    if as_json:
        emit(declined)
    else:
        show("Declined.")


def _print(proposal: Json, as_json: bool) -> None:
    if as_json:
        emit(proposal)
        return
    backtest = proposal["backtest"]
    show(
        f"{proposal['id']}: {plain(proposal['policy'])} v{proposal['version']}, {proposal['state']}",
        style="bold",
    )
    show(plain(proposal["summary"]))
    show("\n".join(["", *(f"    {line}" for line in proposal["rule_text"].splitlines()), ""]))
    rows = (
        [label, *backtest[group].values()] for group, label in _GROUPS.items() if backtest[group]["decisions"]
    )
    show_table(
        [f"Back-test on {backtest['examined']:,}", "Decisions", "Good", "Mixed", "Bad", "Unknown"], rows
    )
    show(f"\n{counted(backtest['exceptions_left'], 'exception')} would remain.")
    for caution in backtest["cautions"]:
        show(f"Caution: {plain(caution)}")
    if proposal["state"] == "open":
        show(f"To adopt it: becausal policy adopt {proposal['id']}\n")
    elif proposal["settled_by"]:
        show(
            plain(f"{proposal['state'].capitalize()} by {proposal['settled_by']}. {proposal['reason'] or ''}")
            + "\n"
        )
