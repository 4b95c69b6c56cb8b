"""Starting an engagement, reading it, and changing it before the choice."""

import datetime as dt
from pathlib import Path

import click

from becausal.cli.decisions import with_own_precedents
from becausal.cli.engagements import (
    BELIEF,
    ENGAGEMENT,
    heading,
    iso,
    on_option,
    show_beliefs,
    show_engagement,
)
from becausal.cli.files import encoded
from becausal.cli.output import emit, json_option, show, show_table
from becausal.cli.paging import PAGE_INFO, pages
from becausal.cli.series import day, show_notes
from becausal.cli.server import connect
from becausal.schema.errors import InvalidInput

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_LARGEST_FILE = 200_000
_LIST = f"""query ($status: EngagementStatus, $first: Int!, $after: String) {{
  engagements(status: $status, first: $first, after: $after) {{
    nodes {{ id title status owner openedOn implementation {{ hypothesis phase reassessOn }} }} {PAGE_INFO}
  }}
}}"""
_CONTEXT = f"""query ($id: ID!) {{ engagement(id: $id) {{ context {{
  experiences {{ id gist learnedOn }} beliefs {{ {BELIEF} }}
  precedents {{ id key title decidedAt turnedOut turnedOutNote }}
  traits {{ subject name value }} profile {{ subject name value }}
}} }} }}"""


@click.command()
@click.argument("request", required=False)
@click.option("--file", type=_FILE, help="Start from a definition in YAML.")
@click.option(
    "--answer", metavar="ID", help="Start from an answer of `ask`; its paths become the predictions."
)
@click.option("--follows", metavar="ID", help="Start from where an earlier engagement now stands.")
@on_option
@json_option
def start(
    request: str | None,
    file: Path | None,
    answer: str | None,
    follows: str | None,
    on: dt.datetime | None,
    as_json: bool,
) -> None:
    """Start from a REQUEST such as "Reduce churn without hurting revenue", or from a file such as this.

    \b
    title: Shorter queues
    outcomes:
      - {name: wait, importance: 9, satisfaction: 3, metric: wait, direction: down}
    hypotheses:
      - name: second till
        title: Open a second till at lunchtime
        expects: [{outcome: wait, points: 3, confidence: 0.7}]
    """
    if request and request.lower().endswith((".yaml", ".yml", ".json")):
        raise click.UsageError("That looks like a file; give it with --file.")
    mutation = f"""mutation ($request: String, $content: Base64, $answer: ID, $follows: ID, $on: Date) {{
      startEngagement(request: $request, content: $content, answer: $answer, follows: $follows, on: $on) {{
        {ENGAGEMENT}
      }}
    }}"""
    content = file and _content(file)
    show_engagement(
        connect().call(
            mutation, request=request, content=content, answer=answer, follows=follows, on=iso(on)
        ),
        as_json,
    )


@click.command("list")
@click.option("--status", type=click.Choice(["open", "tracking", "closed"]), help="Only these.")
@click.option("--top", type=click.IntRange(1), default=50, show_default=True, help="How many to list.")
@json_option
def list_engagements(status: str | None, top: int, as_json: bool) -> None:
    """List engagements, newest first."""
    rows = []
    for each in pages(connect(), _LIST, top, status=status):
        done = each["implementation"] or {}
        rows.append(
            [each["id"], each["opened_on"], each["title"], done.get("phase", "open"), done.get("reassess_on")]
        )
        if as_json:
            emit(each)
    if not as_json:
        empty = "There are none; see `becausal engagement start --help`."
        show_table(["Engagement", "Opened", "Title", "Phase", "Reassess on"], rows, empty=empty)


@click.command("show")
@click.argument("engagement")
@json_option
def show_one(engagement: str, as_json: bool) -> None:
    """Show its outcomes, its hypotheses' scores and its latest results."""
    show_engagement(
        connect().call(f"query ($id: ID!) {{ engagement(id: $id) {{ {ENGAGEMENT} }} }}", id=engagement),
        as_json,
    )


@click.command()
@click.argument("engagement")
@json_option
def export(engagement: str, as_json: bool) -> None:
    """Print its definition in YAML, to edit and give to `revise`."""
    found = connect().call("query ($id: ID!) { engagement(id: $id) { id definition } }", id=engagement)
    if as_json:
        emit(found)
    else:
        click.echo(found["definition"], nl=False)


@click.command()
@click.argument("engagement")
@click.argument("file", type=_FILE)
@json_option
def revise(engagement: str, file: Path, as_json: bool) -> None:
    """Replace its definition with FILE. This is refused once a hypothesis is chosen."""
    mutation = f"""mutation ($id: ID!, $content: Base64!) {{
      reviseEngagement(id: $id, content: $content) {{ {ENGAGEMENT} }}
    }}"""
    show_engagement(connect().call(mutation, id=engagement, content=_content(file)), as_json)


@click.command()
@click.argument("engagement")
@json_option
def generate(engagement: str, as_json: bool) -> None:
    """Add hypotheses from the world model's levers, and from the remedies on record."""
    mutation = f"mutation ($id: ID!) {{ generateHypotheses(engagement: $id) {{ {ENGAGEMENT} }} }}"
    show_engagement(connect().call(mutation, id=engagement), as_json)


@click.command()
@click.argument("engagement")
@json_option
def context(engagement: str, as_json: bool) -> None:
    """Gather the experiences, beliefs and precedents that bear on it."""
    found = with_own_precedents(connect().call(_CONTEXT, id=engagement)["context"])
    if as_json:
        emit(found)
        return
    if not any(found.values()):
        show("Nothing on record bears on it yet.")
    show_beliefs(found["beliefs"])
    sections = {
        "Experiences": [f"{each['learned_on']}: {each['gist']}" for each in found["experiences"]],
        "Precedents": [
            f"{day(each['decided_at'])}: {each['title']} ({each['id']})."
            + (
                f" It turned out {each['turned_out']}. {each['turned_out_note'] or ''}"
                if each["turned_out"]
                else ""
            )
            for each in found["precedents"]
        ],
        "Traits": [
            f"{t['subject']}, {t['name']}: {t['value']}" for t in (*found["traits"], *found["profile"])
        ],
    }
    for title, lines in sections.items():
        if lines:
            heading(title)
            show_notes(lines)


def _content(file: Path) -> str:
    if file.stat().st_size > _LARGEST_FILE:
        raise InvalidInput(
            f"{file.name} is too large to be an engagement; see `becausal engagement start --help`."
        )
    return encoded(file)


COMMANDS = (start, list_engagements, show_one, export, revise, generate, context)
