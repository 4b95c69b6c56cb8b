import click

from becausal.cli.citations import EVIDENCE_FIELDS, location
from becausal.cli.output import emit, json_option, note, show_table
from becausal.cli.paging import PAGE_INFO, pages
from becausal.cli.server import connect

REMEDY_FIELDS = f"id action targets aim status evidence {{ {EVIDENCE_FIELDS} }}"
_REMEDIES = f"""query ($about: String, $status: RemedyStatus, $first: Int!, $after: String) {{
  remedies(about: $about, status: $status, first: $first, after: $after) {{
    nodes {{ {REMEDY_FIELDS} }} {PAGE_INFO}
  }}
}}"""


@click.command("remedies")
@click.argument("about", required=False)
@click.option("--status", type=click.Choice(["proposed", "tried", "said_to_work"]), help="Only these.")
@click.option("--top", type=click.IntRange(1), default=50, show_default=True, help="How many to list.")
@json_option
def command(about: str | None, status: str | None, top: int, as_json: bool) -> None:
    """List what documents say was done or proposed, about anything or to move the variable ABOUT."""
    remedies = list(pages(connect(), _REMEDIES, top, about=about, status=status))
    if as_json:
        for remedy in remedies:
            emit(remedy)
    else:
        rows = (
            [
                remedy["action"],
                f"{'raise' if remedy['aim'] == 'up' else 'lower'} {', '.join(remedy['targets'])}",
                remedy["status"].replace("_", " "),
                location(remedy["evidence"] | {"section": None}),
            ]
            for remedy in remedies
        )
        show_table(["Remedy", "Meant to", "Status", "Where"], rows, empty="No remedies found.")
    if len(remedies) == top:
        note("There may be more; raise --top.")
