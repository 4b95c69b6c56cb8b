import click

from becausal.cli.commands.model.drawing import show_list
from becausal.cli.output import emit, json_option, plain, show, show_table
from becausal.cli.paging import PAGE_INFO, pages
from becausal.cli.series import day, words
from becausal.cli.server import Json, connect
from becausal.schema.nudges import NudgeState, Response

_NUDGE = """id type urgency priority state title message wentWell situation recommendation
  combinedEffect confidence projectedImpact { outcome current projected confidence note }
  evidenceChain { kind text confidence }
  constraints { constraint standing reason } rejectedAlternatives { option reason }
  recipient timing raisedAt dueAt deliveredAt webhook webhookError opened"""
_LIST = f"""query ($state: NudgeState, $first: Int!, $after: String) {{
  nudges(state: $state, first: $first, after: $after) {{ nodes {{ {_NUDGE} }} {PAGE_INFO} }}
}}"""
_RESPOND = f"""mutation ($id: ID!, $response: NudgeAction!, $note: String, $at: String) {{
  respondToNudge(id: $id, response: $response, note: $note, at: $at) {{ {_NUDGE} }}
}}"""
_HELP = {
    Response.ACCEPT: "Take a NUDGE up. It opens a new engagement.",
    Response.EXPLORE: "See all that a NUDGE rests on, and keep it in the inbox.",
    Response.SNOOZE: "Put a NUDGE off for 7 days.",
    Response.DISMISS: "Turn a NUDGE down. It is not raised again without new evidence.",
}


@click.group("nudges", invoke_without_command=True)
@json_option
@click.pass_context
def command(context: click.Context, as_json: bool) -> None:
    """Open your inbox of advice that nobody asked for, the most pressing first."""
    if context.invoked_subcommand:
        return
    waiting = connect().call(f"mutation {{ openInbox {{ {_NUDGE} }} }}")
    for nudge in waiting:
        if as_json:
            emit(nudge)
        else:
            _show_message(nudge)
            show("")
    if not as_json:
        show(
            "Respond with `becausal nudges accept|explore|snooze|dismiss NUDGE`." if waiting else "No nudges."
        )


@command.command("list")
@click.option(
    "--state", type=click.Choice([state.value for state in NudgeState]), help="Only those in this state."
)
@click.option("--top", type=click.IntRange(1), default=50, show_default=True, help="How many to list.")
@json_option
def list_nudges(state: str | None, top: int, as_json: bool) -> None:
    """List everyone's nudges, queued and answered ones too. It delivers none."""
    found = list(pages(connect(), _LIST, top, state=state))
    if as_json:
        for nudge in found:
            emit(nudge)
        return
    rows = ([n["id"], day(n["raised_at"]), n["urgency"], n["state"], n["webhook"], n["title"]] for n in found)
    show_table(["Nudge", "Raised", "Urgency", "State", "Webhook", "Title"], rows, empty="No nudges.")


@command.command("show")
@click.argument("nudge_id", metavar="NUDGE")
@json_option
def show_nudge(nudge_id: str, as_json: bool) -> None:
    """Show a nudge in full, without responding."""
    nudge = connect().call(f"query ($id: ID!) {{ nudge(id: $id) {{ {_NUDGE} }} }}", id=nudge_id)
    if as_json:
        emit(nudge)
    else:
        _show_in_full(nudge)


def _responder(response: Response) -> click.Command:
    @click.command(response.value, help=_HELP[response])
    @click.argument("nudge_id", metavar="NUDGE")
    @click.option("--note", help="Why, for the record.")
    @click.option("--at", metavar="DATE", help="When, if it was in the past.")
    @json_option
    def respond(nudge_id: str, note: str | None, at: str | None, as_json: bool) -> None:
        nudge = connect().call(_RESPOND, id=nudge_id, response=response.value, note=note, at=at)
        if as_json:
            emit(nudge)
        elif response is Response.EXPLORE:
            _show_in_full(nudge)
        else:
            sequels = {
                Response.ACCEPT: f"Accepted. It opened {nudge['opened']}.",
                Response.SNOOZE: f"Snoozed until {day(nudge['due_at'])}.",
                Response.DISMISS: "Dismissed. Only new evidence will raise it again.",
            }
            show(sequels[response])

    return respond


for _response in Response:
    command.add_command(_responder(_response))


def _show_message(nudge: Json) -> None:
    show(plain(nudge["title"]), style="bold")
    show(
        f"{nudge['urgency']} urgency · {words(nudge['type'])} · {day(nudge['raised_at'])} · {nudge['id']}",
        style="dim",
    )
    show("\n".join(map(plain, nudge["message"].split("\n\n"))))


def _show_in_full(nudge: Json) -> None:
    _show_message(nudge)
    impacts = (
        f"{each['outcome']}: {each['current']:g} → {each['projected']:g}{_chance(each)} {each['note'] or ''}"
        for each in nudge["projected_impact"]
    )
    show_list("Projected satisfaction", list(impacts))
    show_list("Evidence", [f"{words(g['kind'])}: {g['text']}{_chance(g)}" for g in nudge["evidence_chain"]])
    show_list(
        "Constraints",
        [f"{c['constraint']}: {words(c['standing'])}. {c['reason']}" for c in nudge["constraints"]],
    )
    show_list(
        "Rejected alternatives", [f"{a['option']}: {a['reason']}" for a in nudge["rejected_alternatives"]]
    )
    webhook = f" Webhook: {nudge['webhook']}. {nudge['webhook_error'] or ''}" if nudge["webhook"] else ""
    show(f"\nIt is {nudge['state']}{_chance(nudge)}.{webhook}")


def _chance(part: Json) -> str:
    return "" if part["confidence"] is None else f" (confidence {part['confidence']:.2f})"
