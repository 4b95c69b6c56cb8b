"""Following a chosen hypothesis: its phases, changes to its outcomes, and reassessment."""

import datetime as dt

import click

from becausal.cli.engagements import OUTCOMES, REASSESSMENT, iso, on_option, show_outcomes, show_reassessment
from becausal.cli.output import emit, json_option, show
from becausal.cli.series import words
from becausal.cli.server import connect

_MARK = click.IntRange(1, 10)


@click.command()
@click.argument("engagement")
@click.argument("phase", type=click.Choice(["pilot", "active", "stabilizing", "complete", "rolled_back"]))
@click.option("--note", help="What happened. A rollback needs one.")
@on_option
@json_option
def advance(engagement: str, phase: str, note: str | None, on: dt.datetime | None, as_json: bool) -> None:
    """Move the implementation on. Active is the rollout, and stabilizing begins at going live."""
    mutation = """mutation ($id: ID!, $phase: Phase!, $note: String, $on: Date) {
      advanceEngagement(id: $id, phase: $phase, note: $note, on: $on) {
        implementation { id phase reassessOn }
      }
    }"""
    done = connect().call(mutation, id=engagement, phase=phase, note=note, on=iso(on))["implementation"]
    if as_json:
        emit(done)
    else:
        due = f", and will be reassessed on {done['reassess_on']}" if done["reassess_on"] else ""
        show(f"It is {words(done['phase'])}{due}.")


@click.command()
@click.argument("engagement")
@click.argument("outcome")
@click.option("--importance", type=_MARK, help="Its new importance.")
@click.option("--satisfaction", type=_MARK, help="Its new satisfaction, if no metric measures it.")
@click.option("--reason", required=True, help="Why.")
@on_option
@json_option
def adjust(engagement: str, on: dt.datetime | None, as_json: bool, **change: object) -> None:
    """Change an OUTCOME after the choice, by at most 2 points in 28 days."""
    mutation = f"""mutation ($id: ID!, $changes: [OutcomeChangeInput!]!, $on: Date) {{
      adjustOutcomes(engagement: $id, changes: $changes, on: $on) {{ {OUTCOMES} }}
    }}"""
    found = connect().call(mutation, id=engagement, changes=[change], on=iso(on))
    if as_json:
        emit(found)
    else:
        show_outcomes(found["outcomes"])


@click.command()
@click.argument("engagement")
@on_option
@json_option
def reassess(engagement: str, on: dt.datetime | None, as_json: bool) -> None:
    """Compare every outcome with its prediction now, without waiting for the timer or an alert."""
    server = connect()
    mutation = (
        f"mutation ($id: ID!, $on: Date) {{ reassessEngagement(id: $id, on: $on) {{ {REASSESSMENT} }} }}"
    )
    made = server.call(mutation, id=engagement, on=iso(on))
    frame = server.call(f"query ($id: ID!) {{ engagement(id: $id) {{ {OUTCOMES} }} }}", id=engagement)
    if as_json:
        emit(made | frame)
    else:
        show_outcomes(frame["outcomes"])
        show_reassessment(made)


COMMANDS = (advance, adjust, reassess)
