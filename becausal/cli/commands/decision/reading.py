from typing import Any

import click

from becausal.cli import decisions
from becausal.cli.commands.decision.writing import STATUSES
from becausal.cli.output import emit, json_option, note, show_table
from becausal.cli.paging import PAGE_INFO, pages
from becausal.cli.server import connect

_LIST = f"""query ($filter: DecisionFilter, $first: Int!, $after: String) {{
  decisions(filter: $filter, first: $first, after: $after) {{
    nodes {{
      id key title type status actor decidedAt turnedOut automatic
      supersededBy {decisions.REF} possiblySupersededBy {decisions.REF}
    }}
    {PAGE_INFO}
  }}
}}"""
_SHOW = f"query ($id: ID!) {{ decision(id: $id) {{ {decisions.DECISION_FIELDS} }} }}"
_JOURNAL = (
    "query ($id: ID!) { decision(id: $id) { journal { sequence kind at actor summary data_as_is: data } } }"
)


@click.command("list")
@click.option("--type", help="Only of this type.")
@click.option("--status", type=STATUSES, help="Only with this status.")
@click.option("--actor", help="Only by this person or agent.")
@click.option("--entity", help="Only about this.")
@click.option("--policy", help="Only under this policy.")
@click.option("--based-on", metavar="ID", help="Only those that relied on this answer, model or report.")
@click.option("--since", metavar="DATE", help="Only those decided on or after this.")
@click.option("--before", metavar="DATE", help="Only those decided strictly before this.")
@click.option("--include-automatic", is_flag=True, help="Take in Becausal's own traces.")
@click.option("--top", type=click.IntRange(1), default=50, show_default=True, help="How many to list.")
@json_option
def list_(top: int, based_on: str | None, include_automatic: bool, as_json: bool, **flags: Any) -> None:
    """List decisions, the latest first."""
    wanted = flags | {"basedOn": based_on, "includeAutomatic": include_automatic}
    found = [decisions.with_own_ids(each) for each in pages(connect(), _LIST, top, filter=wanted)]
    if as_json:
        for each in found:
            emit(each)
    else:
        rows = (
            [d["decided_at"][:10], d["id"], d["title"], decisions.standing(d), d["turned_out"]] for d in found
        )
        empty = "No decisions found. `becausal decision record` and `becausal decision import` add them."
        show_table(["Date", "Id", "Decision", "Status", "Turned out"], rows, empty=empty)
    if len(found) == top:
        note("There may be more; raise --top.")


@click.command("show")
@click.argument("decision")
@json_option
def show_(decision: str, as_json: bool) -> None:
    """Show a decision as it stands, with its amendments applied."""
    found = decisions.with_own_ids(connect().call(_SHOW, id=decision))
    (emit if as_json else decisions.show_decision)(found)


@click.command("journal")
@click.argument("decision")
@json_option
def journal(decision: str, as_json: bool) -> None:
    """Replay a decision's history in order, from its first lookup to how it turned out."""
    entries = connect().call(_JOURNAL, id=decision)["journal"]
    if as_json:
        for entry in entries:
            emit(entry)
    else:
        rows = (
            [
                e["sequence"],
                e["at"][:16].replace("T", " "),
                e["kind"].replace("_", " "),
                e["actor"],
                e["summary"],
            ]
            for e in entries
        )
        show_table(["", "When (UTC)", "What", "Who", ""], rows)
