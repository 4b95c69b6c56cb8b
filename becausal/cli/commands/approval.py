import json
from pathlib import Path

import click

from becausal.cli.cases import case_option, facts_argument, read_case
from becausal.cli.commands.policy.rules import text_fields
from becausal.cli.output import emit, json_option, note, plain, show, show_table
from becausal.cli.paging import PAGE_INFO, pages
from becausal.cli.server import Json, connect

_FIELDS = """id subject reason case role state requestedBy requestedAt expiresAt policy policyVersion
  brokenRules settledBy settledAs settledAt note"""
_note_option = click.option("--note", help="What to tell whoever reads it later.")


@click.group("approval")
def command() -> None:
    """Ask for approvals, and answer those of other people and agents."""


@command.command()
@click.argument("subject")
@facts_argument
@case_option
@click.option("--reason", required=True, help="Why it should be allowed.")
@click.option("--policy", help="A policy to check the facts against.")
@click.option("--role", type=click.Choice(["reviewer", "admin"]), help="Who must answer. [default: reviewer]")
@click.option("--id", help="Your own id for it, which makes asking harmless to repeat.")
@click.option("--expires-at", metavar="TIME", help="When it lapses, as in 2026-01-31T17:00Z.")
@json_option
def request(
    subject: str,
    facts: tuple[str, ...],
    case_file: Path | None,
    expires_at: str | None,
    as_json: bool,
    **rest: str,
) -> None:
    """Ask that someone else allows SUBJECT."""
    server = connect()
    case = read_case(facts, case_file, text_fields(server, rest["policy"]) if rest["policy"] else ())
    mutation = (
        f"mutation ($request: ApprovalRequestInput!) {{ requestApproval(request: $request) {{ {_FIELDS} }} }}"
    )
    _print(
        server.call(mutation, request={**rest, "subject": subject, "case": case, "expiresAt": expires_at}),
        as_json,
    )


@command.command("list")
@click.option("--all", "every", is_flag=True, help="Also those answered, withdrawn or expired.")
@click.option("--top", type=click.IntRange(1), default=50, show_default=True, help="How many to list.")
@json_option
def list_approvals(every: bool, top: int, as_json: bool) -> None:
    """List the pending requests, newest first."""
    query = f"""query ($state: ApprovalState, $first: Int!, $after: String) {{
      approvals(state: $state, first: $first, after: $after) {{ nodes {{ {_FIELDS} }} {PAGE_INFO} }}
    }}"""
    found = list(pages(connect(), query, top, state=None if every else "pending"))
    if as_json:
        for approval in found:
            emit(approval)
    else:
        rows = (
            [a["id"], a["state"], a["role"], a["requested_by"], a["requested_at"][:10], a["subject"]]
            for a in found
        )
        show_table(["Id", "State", "For", "From", "Asked", "Subject"], rows, empty="Nothing awaits approval.")
    if len(found) == top:
        note("There may be more; raise --top.")


@command.command("show")
@click.argument("approval")
@json_option
def show_approval(approval: str, as_json: bool) -> None:
    """Show a request, with its facts and the rules that it breaks."""
    _print(connect().call(f"query ($id: ID!) {{ approval(id: $id) {{ {_FIELDS} }} }}", id=approval), as_json)


def _add_answer(verb: str, explanation: str) -> None:
    @command.command(verb, help=explanation)
    @click.argument("approval")
    @_note_option
    @json_option
    def answer(approval: str, note: str | None, as_json: bool) -> None:
        mutation = f"""mutation ($id: ID!, $note: String) {{
          {verb}Approval(id: $id, note: $note) {{ {_FIELDS} }}
        }}"""
        _print(connect().call(mutation, id=approval, note=note), as_json)


_add_answer("grant", "Grant a request that someone else made.")
_add_answer("refuse", "Refuse a request that someone else made.")
_add_answer("withdraw", "Take back a pending request of your own.")


def _print(approval: Json, as_json: bool) -> None:
    if as_json:
        emit(approval)
        return
    by = approval["settled_by"]
    lines = {
        "Reason": approval["reason"],
        "Facts": approval["case"] and json.dumps(approval["case"], ensure_ascii=False),
        "Policy": approval["policy"] and f"{approval['policy']}, version {approval['policy_version']}",
        "Breaks": ", ".join(approval["broken_rules"]),
        "Asked by": f"{approval['requested_by']}, {approval['requested_at'][:16].replace('T', ' ')} UTC",
        "Needs": approval["role"],
        "Expires": not by and approval["expires_at"],
        f"{approval['state'].capitalize()} by": by and f"{by} ({approval['settled_as']})",
        "Note": approval["note"],
    }
    show(f"{approval['id']}, {approval['state']}: {plain(approval['subject'])}", style="bold")
    for label, value in lines.items():
        if value:
            show(f"  {label}: {plain(value)}")
