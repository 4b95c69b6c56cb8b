import re
import textwrap
from pathlib import Path
from typing import Any

import click

from becausal.cli import decisions
from becausal.cli.batch import batch_option, requests
from becausal.cli.filters import answer_each
from becausal.cli.output import emit, json_option, plain, show
from becausal.cli.server import Json, connect
from becausal.schema.errors import InvalidInput

_SEARCH = f"""query ($request: PrecedentRequestInput!) {{
  precedents(request: $request) {{
    warnings
    precedents {{
      id key title type status decidedAt excerpt outcome_as_is: outcome isException
      policy {{ name version rule }} score similarity why supersededBy {decisions.REF}
      possiblySupersededBy {decisions.REF} olderPolicy turnedOut turnedOutNote
    }}
  }}
}}"""
_FILTERS = ("type", "entity", "since", "before")
_EXCERPT = 280
_HEADING = re.compile(r"^#+ ", re.MULTILINE)


@click.command("precedents")
@click.argument("text", required=False)
@click.option("--top", type=click.IntRange(1, 100), default=5, show_default=True, help="How many results.")
@click.option("--type", help="Only decisions of this type.")
@click.option(
    "--context", multiple=True, metavar="NAME=VALUE", help="Only with this fact. A name repeated means any."
)
@click.option(
    "--range", "ranges", multiple=True, metavar="NAME=LOW..HIGH", help="Only with a number in this span."
)
@click.option("--entity", help="Only decisions about this.")
@click.option("--since", metavar="DATE", help="Only those decided on or after this.")
@click.option("--before", metavar="DATE", help="Only those decided strictly before this.")
@click.option("--include-automatic", is_flag=True, help="Take in Becausal's own traces.")
@click.option(
    "--about", multiple=True, metavar="ENTITY", help="What the case is about; sharing it ranks higher."
)
@click.option("--policy", help="The policy that the case falls under; sharing it ranks higher.")
@click.option("--proposal", multiple=True, metavar="NAME=VALUE", help="Warn if this departs from like cases.")
@click.option(
    "--mode", type=click.Choice(["full", "vector"]), default="full", help="Vector is by meaning alone."
)
@batch_option
@json_option
def command(text: str | None, batch: Path | None, as_json: bool, **flags: Any) -> None:
    """Find the earlier decisions that bear on a case, and how they turned out."""
    lines = requests(text, batch, optional=_FILTERS)
    wanted = {name: flags[name] for name in _FILTERS} | {
        "context": _context(flags["context"]),
        "ranges": [_range(*pair) for pair in decisions.pairs("--range", flags["ranges"])],
        "includeAutomatic": flags["include_automatic"],
    }
    case = {name: flags[name] for name in ("top", "policy", "mode")} | {
        "entities": flags["about"],
        "proposal": decisions.outcome_of("--proposal", flags["proposal"]),
    }
    server = connect()

    def ask(line: Json) -> Json:
        own = {name: line[name] for name in _FILTERS if name in line}
        found: Json = server.call(_SEARCH, request=case | {"text": line["text"], "filter": wanted | own})
        return decisions.with_own_precedents(found)

    answer_each(lines, ask, emit if as_json else _show, is_batch=batch is not None)


def _context(given: tuple[str, ...]) -> Json:
    values: dict[str, list[Any]] = {}
    for name, value in decisions.pairs("--context", given):
        values.setdefault(name, []).append(decisions.value_of(value))
    return values


def _range(name: str, span: str) -> Json:
    low, dots, high = span.partition("..")
    ends = [decisions.value_of(end) if end.strip() else None for end in (low, high)]
    if not dots or not all(end is None or type(end) in (int, float) for end in ends):
        raise InvalidInput(f"--range takes NAME=LOW..HIGH, with either end left out, not {span[:60]!r}.")
    return {"name": name, "low": ends[0], "high": ends[1]}


def _show(reply: Json) -> None:
    for warning in reply["warnings"]:
        show(f"Warning: {plain(warning)}", style="bold yellow")
    for number, each in enumerate(reply["precedents"], 1):
        show(f"{number}. {plain(each['title'])}", style="bold")
        stands = each["status"] == "accepted" and not each["possibly_superseded_by"]
        facts = f"{each['id']} · {each['decided_at'][:10]} · {decisions.standing(each)}"
        _line(facts, "dim" if stands else "yellow")
        _line(f"“{textwrap.shorten(plain(_HEADING.sub('', each['excerpt'])), _EXCERPT, placeholder='…')}”")
        policy = decisions.policy_of(each) + " (since changed)" * each["older_policy"]
        told = {
            "Decided": decisions.worded(each["outcome"]),
            "Exception to" if each["is_exception"] else "Policy": policy,
            "Turned out": decisions.turned_out(each),
            "Why it matched": "; ".join(each["why"]),
        }
        for label in filter(told.get, told):
            _line(f"{label}: {told[label]}", "cyan")
        show("")
    if not reply["precedents"]:
        show("No precedents: no decision has been recorded, or none passes the filters.")
        show("Decision records are not taken from ingested documents; see `becausal decision import`.")


def _line(text: str, style: str = "") -> None:
    from rich.padding import Padding
    from rich.text import Text

    show(Padding(Text(plain(text), style=style), (0, 0, 0, 3), expand=False))
