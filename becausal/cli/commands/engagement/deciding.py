"""Answering an engagement's questions, and choosing among its hypotheses."""

import datetime as dt
import sys
from typing import Any

import click

from becausal.cli.engagements import (
    ENGAGEMENT,
    PREDICTION,
    QUESTION,
    SCORED,
    iso,
    on_option,
    show_engagement,
    show_predictions,
    show_questions,
)
from becausal.cli.output import emit, json_option, plain, show
from becausal.cli.series import DAY, show_notes
from becausal.cli.server import Json, connect

_REPLY = f"""mutation ($id: ID!, $text: String!, $question: String, $yes: Boolean, $on: Date) {{
  replyToQuestions(engagement: $id, text: $text, question: $question, yes: $yes, on: $on) {{
    answered {{ {QUESTION} }} revisions traits {{ subject name value }} offered notes
  }}
}}"""
_CHOOSE = f"""mutation (
  $id: ID!, $hypothesis: String, $confirm: Boolean!, $reason: String, $goLive: Date, $after: Int!, $on: Date
) {{
  chooseHypothesis(
    engagement: $id, hypothesis: $hypothesis, confirm: $confirm, reason: $reason, goLive: $goLive,
    reassessAfter: $after, on: $on
  ) {{ confirmed decision reassessOn warnings scored {{ {SCORED} }} predictions {{ {PREDICTION} }} }}
}}"""


@click.command()
@click.argument("engagement")
@click.argument("text")
@click.option("--question", metavar="NAME", help="The one question that it answers.")
@click.option("--means", type=click.Choice(["yes", "no"]), help="What it means, for that question.")
@on_option
@json_option
def reply(
    engagement: str, text: str, question: str | None, means: str | None, on: dt.datetime | None, as_json: bool
) -> None:
    """Answer one or more validation questions in your own words."""
    read = connect().call(
        _REPLY, id=engagement, text=text, question=question, yes=means and means == "yes", on=iso(on)
    )
    if as_json:
        emit(read)
        return
    show_questions(read["answered"])
    traits = [f"{each['subject']}, {each['name']}: {each['value']}" for each in read["traits"]]
    show_notes([*read["revisions"], *traits, *read["notes"]])
    if read["answered"] and not means:
        show("To correct a reading, reply again with --question and --means.")
    if read["offered"]:
        show(
            plain(
                f"You seem to choose “{read['offered']}”. "
                f"Confirm with `becausal engagement choose {engagement}`."
            )
        )


@click.command()
@click.argument("engagement")
@click.argument("hypothesis")
@click.option("--reason", help="Why it is put off.")
@click.option("--undo", is_flag=True, help="Take it up again.")
@json_option
def defer(engagement: str, hypothesis: str, reason: str | None, undo: bool, as_json: bool) -> None:
    """Put a hypothesis off. A nudge may bring it back."""
    if undo == (reason is not None):
        raise click.UsageError("Give either --reason or --undo.")
    mutation = f"""mutation ($id: ID!, $hypothesis: String!, $reason: String) {{
      deferHypothesis(engagement: $id, hypothesis: $hypothesis, reason: $reason) {{ {ENGAGEMENT} }}
    }}"""
    show_engagement(connect().call(mutation, id=engagement, hypothesis=hypothesis, reason=reason), as_json)


@click.command()
@click.argument("engagement")
@click.argument("hypothesis", required=False)
@click.option("--yes", "confirm", is_flag=True, help="Record it without asking.")
@click.option("--reason", help="Why, for the decision's trace.")
@click.option("--go-live", type=DAY, metavar="DATE", help="When it should be fully in place.")
@click.option(
    "--reassess-after", default=28, show_default=True, metavar="DAYS", help="Counted from going live."
)
@on_option
@json_option
def choose(engagement: str, hypothesis: str | None, confirm: bool, as_json: bool, **options: Any) -> None:
    """Show what choosing HYPOTHESIS, or the one on offer, would freeze; and once confirmed, record it."""
    server = connect()
    given = {
        "id": engagement,
        "reason": options["reason"],
        "goLive": iso(options["go_live"]),
        "after": options["reassess_after"],
        "on": iso(options["on"]),
    }
    choice = server.call(_CHOOSE, hypothesis=hypothesis, confirm=confirm, **given)
    if as_json:
        emit(choice)
        return
    _show_choice(choice)
    if not confirm and sys.stdin.isatty() and click.confirm("Record this choice?"):
        choice = server.call(
            _CHOOSE, hypothesis=choice["scored"]["hypothesis"]["name"], confirm=True, **given
        )
    if choice["confirmed"]:
        show(
            f"Recorded as {choice['decision']}. "
            f"When it starts: `becausal engagement advance {plain(engagement)} active`."
        )
    else:
        show("Nothing was recorded; add --yes to record it.")


def _show_choice(choice: Json) -> None:
    scored = choice["scored"]
    show(plain(f"{scored['hypothesis']['title']} (score {scored['score']:.1f})"), style="bold")
    show_predictions(choice["predictions"])
    show_notes([*choice["warnings"], f"It will be reassessed on {choice['reassess_on']}."])


COMMANDS = (reply, defer, choose)
