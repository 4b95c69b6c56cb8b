import click

from becausal.cli.engagements import BELIEF, heading, show_beliefs
from becausal.cli.output import emit, json_option
from becausal.cli.paging import PAGE_INFO, pages
from becausal.cli.series import show_notes
from becausal.cli.server import connect

_BELIEFS = f"""query ($about: String, $first: Int!, $after: String) {{
  beliefs(about: $about, first: $first, after: $after) {{ nodes {{ {BELIEF} }} {PAGE_INFO} }}
}}"""


@click.command("beliefs")
@click.argument("about", required=False)
@click.option("--full", is_flag=True, help="Show each one's cases, for and against.")
@click.option("--top", type=click.IntRange(1), default=50, show_default=True, help="How many to list.")
@json_option
def command(about: str | None, full: bool, top: int, as_json: bool) -> None:
    """List what results have taught, the surest first; or the beliefs nearest in meaning to ABOUT."""
    found = list(pages(connect(), _BELIEFS, top, about=about))
    if as_json:
        for belief in found:
            emit(belief)
        return
    show_beliefs(found, "No beliefs found. A reassessment forms one when a change does harm or falls short.")
    for belief in found if full else ():
        heading(f"{belief['id']}: {belief['statement']}")
        show_notes(
            [
                f"{'For' if case['supports'] else 'Against'}, {case['assessed_on']}, "
                f"weight {case['weight']:g}: {case['note']}"
                for case in belief["cases"]
            ]
        )
