import random
import sys
from contextlib import redirect_stdout

import click

from becausal.cli.commands.research import showing
from becausal.cli.commands.research.showing import DOSSIER, fetch_dossier, standing
from becausal.cli.output import emit, json_option, plain, show
from becausal.cli.server import Json, Server, connect
from becausal.schema.errors import Conflict

_CHECK = f"""mutation (
  $id: ID!, $summary: Boolean! = false, $reasoning: Boolean! = false, $completeness: Boolean! = false,
  $findings: [String!]
) {{
  checkDossier(id: $id, summary: $summary, reasoning: $reasoning, completeness: $completeness,
    findings: $findings)
  {{ {DOSSIER} }}
}}"""
_WRONG = f"""mutation ($id: ID!, $finding: String!, $reason: String!) {{
  markFindingWrong(dossier: $id, finding: $finding, reason: $reason) {{ {DOSSIER} }}
}}"""
_SEND_BACK = """mutation ($id: ID!, $feedback: String!) {
  sendDossierBack(id: $id, feedback: $feedback) { runId }
}"""
_APPROVE = f"mutation ($id: ID!) {{ approveDossier(id: $id) {{ {DOSSIER} }} }}"

_dossier_argument = click.argument("id", metavar="DOSSIER")


@click.command()
@_dossier_argument
@json_option
def review(id: str, as_json: bool) -> None:
    """Go through a dossier's checklist, then approve it or send it back. Each answer is saved at once."""
    server = connect()
    with redirect_stdout(sys.stderr if as_json else sys.stdout):
        dossier = fetch_dossier(server, id)
        if dossier["state"] != "awaiting_review":
            raise Conflict(f"{standing(dossier)} See `becausal research show {id}`.")
        showing.show_title(dossier)
        _spot_check(server, dossier)
        if _confirm_the_rest(server, id) and click.confirm(f"\nApprove the {dossier['side']}?"):
            _approve(server, id)
        elif feedback := click.prompt(
            "Feedback to send it back with (or nothing, to stop here)", default="", show_default=False
        ):
            showing.show_dossier(_send_back(server, id, feedback))
    if as_json:
        emit(fetch_dossier(server, id))


def _spot_check(server: Server, dossier: Json) -> None:
    """They are drawn at random, so that the strongest do not vouch for the rest."""
    for finding in random.sample(dossier["findings"], len(dossier["findings"])):
        done = dossier["checklist"]["spot_checked"]
        if len(done) >= dossier["checklist"]["spot_checks_needed"]:
            return
        if finding["label"] in done or not finding["evidence"]["quote"]:
            continue
        showing.show_in_context(finding, showing.fetch_context(server, finding))
        if click.confirm("Read in its place, does it support this side?", default=None):
            dossier = server.call(_CHECK, id=dossier["id"], findings=[finding["id"]])
        else:
            dossier = server.call(
                _WRONG, id=dossier["id"], finding=finding["id"], reason=click.prompt("Why not")
            )


def _confirm_the_rest(server: Server, id: str) -> bool:
    dossier = fetch_dossier(server, id)

    def confirmed(item: str, question: str) -> bool:
        if dossier["checklist"][item]:
            return True
        return click.confirm(question, default=None) and bool(server.call(_CHECK, id=id, **{item: True}))

    showing.heading("Summary")
    showing.show_statements(dossier["summary"])
    if not confirmed("summary", "Is the summary fair to the findings?"):
        return False
    showing.show_plan(dossier)
    if not confirmed("reasoning", "Is the reasoning sound?"):
        return False
    showing.show_gaps(dossier["gaps"])
    return confirmed("completeness", "Has every obvious avenue been tried?")


@click.command()
@_dossier_argument
@click.option("--summary", is_flag=True, help="I have read the summary.")
@click.option(
    "--finding",
    "findings",
    multiple=True,
    metavar="LABEL",
    help="I have checked this one against its source.",
)
@click.option("--reasoning", is_flag=True, help="I have audited the plan and its reasons.")
@click.option("--completeness", is_flag=True, help="I have considered what may have been missed.")
@json_option
def check(as_json: bool, **confirmed: object) -> None:
    """Confirm items of a dossier's checklist."""
    _say(connect().call(_CHECK, **confirmed), as_json)


@click.command("mark-wrong")
@_dossier_argument
@click.argument("finding", metavar="LABEL")
@click.option("--reason", required=True, help="What is wrong with it.")
@json_option
def mark_wrong(id: str, finding: str, reason: str, as_json: bool) -> None:
    """Take a finding out of its dossier for good."""
    _say(connect().call(_WRONG, id=id, finding=finding, reason=reason), as_json)


@click.command("send-back")
@_dossier_argument
@click.argument("feedback")
@json_option
def send_back(id: str, feedback: str, as_json: bool) -> None:
    """Have a dossier revised, such as "Look at hotel groups. Ignore the forecast."."""
    (emit if as_json else showing.show_dossier)(_send_back(connect(), id, feedback))


@click.command()
@_dossier_argument
@json_option
def approve(id: str, as_json: bool) -> None:
    """Approve a dossier whose checklist is done. The second approval has the report written."""
    with redirect_stdout(sys.stderr if as_json else sys.stdout):
        dossier = _approve(connect(), id)
    if as_json:
        emit(dossier)


def _send_back(server: Server, id: str, feedback: str) -> Json:
    server.wait(server.call(_SEND_BACK, id=id, feedback=feedback)["run_id"])
    return fetch_dossier(server, id)


def _approve(server: Server, id: str) -> Json:
    dossier: Json = server.call(_APPROVE, id=id)
    inquiry = showing.fetch_inquiry(server, id)
    if inquiry["synthesis_run_id"]:
        server.wait(inquiry["synthesis_run_id"])
        show(f"Both dossiers are approved: `becausal research report {inquiry['inquiry']}`.")
    else:
        other = next(each for each in inquiry["dossiers"] if each["id"] != id)
        show(f"{standing(dossier)} Next: `becausal research review {other['id']}`.")
    return dossier


def _say(dossier: Json, as_json: bool) -> None:
    if as_json:
        emit(dossier)
    else:
        show(plain(standing(dossier)))


COMMANDS = (review, check, mark_wrong, send_back, approve)
