"""How a model's parts are asked for and shown."""

import shlex
from collections.abc import Sequence

import click

from becausal.cli.citations import EVIDENCE_FIELDS, show_quote
from becausal.cli.output import emit, plain, show
from becausal.cli.server import Json
from becausal.schema.wording import counted
from becausal.schema.worldmodel import Size, arrow

VERSION_FIELDS = """version revision status engine basedOn createdAt createdBy approvedAt approvedBy
  scope { domain outcomes horizon constraints { text variable mustNot limit unit } }"""
_CLAIM_FIELDS = f"sign stance modality population place current evidence {{ {EVIDENCE_FIELDS} }}"
EDGE_FIELDS = f"""cause effect sign strength confidence sources origin firstEvidence lastEvidence mechanism
  assumptions moderators size {{ kind value low high unit }} delayDays delayed accepted
  checks {{ method table agrees finding }}
  supporting(limit: $quotes) {{ {_CLAIM_FIELDS} }} opposing(limit: $quotes) {{ {_CLAIM_FIELDS} }}"""

model_argument = click.argument("name", metavar="MODEL")
as_of_option = click.option(
    "--as-of",
    type=click.DateTime(["%Y-%m-%d"]),
    callback=lambda _context, _option, day: day and day.date(),
    help="Use the domain's version that was active at the end of this day.",
)
note_option = click.option("--note", help="Why, for the model's history.")

_COLOURS = {"strong": "green", "moderate": "cyan", "hypothesis": "yellow", "contested": "red"}


def report_version(model: Json, as_json: bool, said: str) -> None:
    """`said` may name the `{version}`, or `{argument}` for it in a command."""
    if as_json:
        emit(model)
    else:
        show(said.format(version=model["version"], argument=shlex.quote(model["version"])))


def show_edge(edge: Json, indent: int = 0) -> None:
    from rich.text import Text

    ends = plain(f"{edge['cause']} {arrow(edge['sign'])} {edge['effect']}")
    strength = (edge["strength"], _COLOURS[edge["strength"]])
    show(Text.assemble(" " * indent, (ends, "bold"), "  ", strength, (f", {_standing(edge)}", "dim")))
    for remark in _remarks(edge):
        show(" " * (indent + 2) + plain(remark))
    for label, claims in (("", edge["supporting"]), ("against:", edge["opposing"])):
        for claim in claims:
            show_quote(claim["evidence"], label if claim["current"] else "withdrawn:", indent + 2)


def _standing(edge: Json) -> str:
    first, last = edge["first_evidence"], edge["last_evidence"]
    facts = (
        f"confidence {edge['confidence']:.2f}",
        counted(edge["sources"], "source") if edge["origin"] == "documents" or edge["sources"] else None,
        first and (first if first == last else f"{first} to {last}"),
        edge["origin"] != "documents"
        and f"from {'an' if edge['origin'][0] == 'i' else 'a'} {edge['origin']}",
        edge["accepted"] and "accepted",
        edge["delayed"] and "closes a loop",
    )
    return ", ".join(filter(None, facts))


def _remarks(edge: Json) -> Sequence[str]:
    remarks = (
        edge["mechanism"] and f"Mechanism: {edge['mechanism']}",
        edge["size"] and f"Size: {Size(**edge['size'])}",
        edge["delay_days"] and f"Delay: {edge['delay_days']:g} days",
        edge["assumptions"] and f"Assumes: {'; '.join(edge['assumptions'][:5])}",
        edge["moderators"] and f"Moderated by: {', '.join(edge['moderators'])}",
        *(f"Data: {check['finding']}" for check in edge["checks"]),
    )
    return [remark for remark in remarks if remark]


def show_list(title: str, lines: Sequence[str], most: int | None = None) -> None:
    if lines:
        show(f"\n{title}", style="bold")
        more = [f"… and {len(lines) - most} more"] if most and len(lines) > most else []
        show("\n".join(f"  {plain(line)}" for line in (*lines[:most], *more)))
