from typing import Any

import click

from becausal.cli.citations import EVIDENCE_FIELDS, location
from becausal.cli.commands.remedies import REMEDY_FIELDS
from becausal.cli.output import emit, json_option, note, plain, show, show_table
from becausal.cli.paging import PAGE_INFO, pages
from becausal.cli.server import connect

_QUOTE = f"{{ {EVIDENCE_FIELDS} }}"
_INCIDENTS = f"""query ($about: String, $first: Int!, $after: String) {{
  incidents(about: $about, first: $first, after: $after) {{ {PAGE_INFO} nodes {{
    id title date minutes evidence {_QUOTE} impact {_QUOTE} duration {_QUOTE}
    trigger {{ kind text evidence {_QUOTE} }} fixes {{ {REMEDY_FIELDS} }} followUps {{ {REMEDY_FIELDS} }}
  }} }}
}}"""
_TRIGGERS = (
    "query ($about: String) { incidentTriggers(about: $about) { kind count minutes incidents { id title } } }"
)
_NONE = "No incidents found."


@click.command("incidents")
@click.argument("about", required=False)
@click.option("--by-trigger", is_flag=True, help="Count them by kind of trigger.")
@click.option("--full", is_flag=True, help="Quote each one's impact, trigger, fix and follow-ups.")
@click.option("--top", type=click.IntRange(1), default=50, show_default=True, help="How many to list.")
@json_option
def command(about: str | None, by_trigger: bool, full: bool, top: int, as_json: bool) -> None:
    """List the incidents that reports tell of, or those whose trigger or heading matches ABOUT."""
    server = connect()
    found = (
        server.call(_TRIGGERS, about=about)[:top]
        if by_trigger
        else list(pages(server, _INCIDENTS, top, about=about))
    )
    if as_json:
        for record in found:
            emit(record)
    elif by_trigger:
        rows = ([t["kind"], t["count"], _length(t["minutes"]), t["incidents"][0]["title"]] for t in found)
        show_table(["Likely trigger", "Incidents", "Stated length", "Latest"], rows, empty=_NONE)
    elif full and found:
        for incident in found:
            _show_in_full(incident)
    else:
        rows = (
            [i["date"], i["title"], _length(i["minutes"]), (i["trigger"] or {}).get("kind", "unknown")]
            for i in found
        )
        show_table(["Date", "Incident", "Length", "Likely trigger"], rows, empty=_NONE)
    if len(found) == top:
        note("There may be more; raise --top.")


def _show_in_full(incident: dict[str, Any]) -> None:
    trigger = incident["trigger"]
    rows = [
        *(["Impact", impact["quote"]] for impact in incident["impact"]),
        ["Length", _length(incident["minutes"]) or "not stated"],
        ["Likely trigger", f"{trigger['kind']}: “{trigger['evidence']['quote']}”" if trigger else "unknown"],
        *([f"Fix, {fix['status'].replace('_', ' ')}", fix["action"]] for fix in incident["fixes"]),
        *([f"Follow-up, {action['status']}", action["action"]] for action in incident["follow_ups"]),
    ]
    show(plain(incident["title"]), style="bold")
    show_table(["", location(incident["evidence"] | {"section": None})], rows)
    show("")


def _length(minutes: float | None) -> str:
    if not minutes:
        return ""
    hours, rest = divmod(round(minutes), 60)
    return f"{hours}h {rest:02}m" if hours else f"{minutes:g}m"
