"""What measured results have said of a model's edges."""

import click

from becausal.cli.output import emit, json_option, show_table
from becausal.cli.paging import PAGE_INFO, pages
from becausal.cli.server import connect

_RESULTS = f"""query ($model: String!, $first: Int!, $after: String) {{
  edgeResults(model: $model, first: $first, after: $after) {{
    nodes {{ version cause effect agrees record {{ id assessedOn note }} }} {PAGE_INFO}
  }}
}}"""


@click.command()
@click.argument("model")
@json_option
def results(model: str, as_json: bool) -> None:
    """List what checked predictions have said of its domain's edges, newest first."""
    found = list(pages(connect(), _RESULTS, model=model))
    if as_json:
        for each in found:
            emit(each)
        return
    rows = (
        [
            f"{r['cause']} → {r['effect']}",
            "held" if r["agrees"] else "in doubt",
            r["record"]["assessed_on"],
            r["record"]["note"],
        ]
        for r in found
    )
    show_table(
        ["Edge", "Result", "As of", ""], rows, empty="No prediction that used its edges has been settled yet."
    )


COMMANDS = (results,)
