"""Verdicts on a whole version, and a domain's history."""

import click

from becausal.cli.commands.model.drawing import VERSION_FIELDS, model_argument, note_option, report_version
from becausal.cli.output import emit, json_option, show_table
from becausal.cli.paging import PAGE_INFO, pages
from becausal.cli.server import connect

_MARKS = {"added": "+", "removed": "−", "changed": "~"}


def _verdict(command: str, mutation: str, said: str, summary: str) -> click.Command:
    @click.command(command, help=summary)
    @model_argument
    @note_option
    @json_option
    def give(name: str, note: str | None, as_json: bool) -> None:
        operation = f"""mutation ($name: String!, $note: String) {{
          {mutation}(name: $name, note: $note) {{ {VERSION_FIELDS} }}
        }}"""
        report_version(connect().call(operation, name=name, note=note), as_json, said)

    return give


@click.command("history")
@model_argument
@json_option
def history(name: str, as_json: bool) -> None:
    """List the rulings and verdicts on a domain or a version, the oldest first."""
    query = f"""query ($name: String!, $first: Int!, $after: String) {{
      modelHistory(name: $name, first: $first, after: $after) {{
        nodes {{ version action subject by at note }} {PAGE_INFO}
      }}
    }}"""
    reviews = list(pages(connect(), query, name=name))
    if as_json:
        for review in reviews:
            emit(review)
        return
    rows = (
        [
            r["at"][:16].replace("T", " "),
            r["version"],
            r["by"],
            r["action"].replace("_", " "),
            r["subject"],
            r["note"],
        ]
        for r in reviews
    )
    show_table(
        ["When (UTC)", "Version", "By", "Action", "On", "Note"], rows, empty="Nobody has reviewed it yet."
    )


@click.command("diff")
@click.argument("names", metavar="[OLD] NEW", nargs=-1, required=True)
@json_option
def diff(names: tuple[str, ...], as_json: bool) -> None:
    """Show what a version changes; with one name, in the version that it is based on."""
    if len(names) > 2:
        raise click.UsageError("Give one version or two.")
    query = """query ($name: String!, $against: String) {
      modelDiff(name: $name, against: $against) { kind part subject details }
    }"""
    changes = connect().call(query, name=names[-1], against=names[0] if names[1:] else None)
    if as_json:
        for change in changes:
            emit(change)
        return
    rows = ([_MARKS[c["kind"]], c["part"], c["subject"], "; ".join(c["details"])] for c in changes)
    show_table(["", "Part", "Which", "How"], rows, empty="They do not differ.")


COMMANDS = (
    _verdict("approve", "approveModel", "{version} is active.", "Make a draft its domain's active version."),
    _verdict("reject", "rejectModel", "{version} is rejected.", "Close a draft without approving it."),
    _verdict(
        "request-changes",
        "requestModelChanges",
        "{version} awaits changes.",
        "Send a draft back, with a --note.",
    ),
    _verdict(
        "rollback",
        "rollBackModel",
        "{version} is active again.",
        "Make an earlier version active again; for a domain, the one before its active one.",
    ),
    history,
    diff,
)
