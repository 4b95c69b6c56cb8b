from pathlib import Path
from typing import Any

import click

from becausal.cli import files
from becausal.cli.output import emit, json_option, note, show_table
from becausal.cli.paging import PAGE_INFO, pages
from becausal.cli.server import connect

_GROUP = "id name claims members { id name claims polarity } broader { group name polarity }"
_ENTRY = "term relation variable"


@click.group("variables")
def command() -> None:
    """See and correct which names count as one variable. Models already built keep their own names."""


@command.command("list")
@click.argument("about", required=False)
@click.option("--top", type=click.IntRange(1), default=50, show_default=True, help="How many to list.")
@json_option
def list_variables(about: str | None, top: int, as_json: bool) -> None:
    """List the most used variables, or those that match ABOUT."""
    query = f"""query ($about: String, $first: Int!, $after: String) {{
      variables(about: $about, first: $first, after: $after) {{ nodes {{ {_GROUP} }} {PAGE_INFO} }}
    }}"""
    groups = list(pages(connect(), query, top, about=about))
    _show_groups(groups, as_json)
    if len(groups) == top:
        note("There may be more; raise --top.")


@command.command()
@click.argument("name")
@click.argument("into")
@click.option(
    "--as",
    "relation",
    type=click.Choice(["same", "opposite", "narrower"]),
    default="same",
    show_default=True,
    help="What NAME is to INTO.",
)
@json_option
def merge(name: str, into: str, relation: str, as_json: bool) -> None:
    """Count the claims about NAME as claims about INTO. `split NAME` undoes it."""
    mutation = f"""mutation ($name: String!, $into: String!, $relation: LinkKind!) {{
      mergeVariables(name: $name, into: $into, relation: $relation) {{ {_GROUP} }}
    }}"""
    _show_groups([connect().call(mutation, name=name, into=into, relation=relation)], as_json)


@command.command()
@click.argument("name")
@click.argument("other", required=False)
@json_option
def split(name: str, other: str | None, as_json: bool) -> None:
    """Undo the merge of NAME, or else take it out of its group.

    With OTHER, keep the two apart: this also stops a roll-up, and dismisses a suggestion.
    """
    mutation = f"""mutation ($name: String!, $other: String) {{
      splitVariable(name: $name, apartFrom: $other) {{ {_GROUP} }}
    }}"""
    _show_groups([connect().call(mutation, name=name, other=other)], as_json)


@command.command()
@click.argument("name")
@click.argument("new_name")
@json_option
def rename(name: str, new_name: str, as_json: bool) -> None:
    """Call the group of NAME by NEW_NAME. Its old names still find it."""
    mutation = (
        f"mutation ($name: String!, $to: String!) {{ renameVariable(name: $name, to: $to) {{ {_GROUP} }} }}"
    )
    _show_groups([connect().call(mutation, name=name, to=new_name)], as_json)


@command.command()
@click.option("--top", type=click.IntRange(1), default=50, show_default=True, help="How many to list.")
@json_option
def suggestions(top: int, as_json: bool) -> None:
    """List doubtful merges. Accept one with `merge`, or dismiss it with `split`."""
    query = "query ($top: Int!) { mergeSuggestions(top: $top) { variable relation into reason } }"
    _show_records(connect().call(query, top=top), as_json, "No merges to suggest.")


@command.command()
@click.argument("file", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--clear", is_flag=True, help="Empty the glossary.")
@click.option("--encoding", help="The file's encoding, where it cannot be told.")
@json_option
def glossary(file: Path | None, clear: bool, encoding: str | None, as_json: bool) -> None:
    """Show the glossary, or replace it with FILE.

    FILE is CSV or XLSX, with the columns term, variable and, optionally, relation (same, opposite, narrower
    or distinct).
    """
    if file and clear:
        raise click.UsageError("Give either FILE or --clear.")
    if file:
        mutation = f"""mutation ($name: String!, $content: Base64!, $options: ReadOptions) {{
          importGlossary(name: $name, content: $content, options: $options) {{ {_ENTRY} }}
        }}"""
        entries = connect().call(
            mutation, name=file.name, content=files.encoded(file), options={"encoding": encoding}
        )
    else:
        entries = connect().call(f"{'mutation { clearGlossary' if clear else '{ glossary'} {{ {_ENTRY} }} }}")
    _show_records(
        entries, as_json, "The glossary is empty; load one with `becausal variables glossary FILE`."
    )


def _show_records(records: list[dict[str, Any]], as_json: bool, empty: str) -> None:
    if as_json:
        for record in records:
            emit(record)
    else:
        columns = [key.capitalize() for key in records[0]] if records else []
        show_table(columns, (list(record.values()) for record in records), empty=empty)


def _show_groups(groups: list[dict[str, Any]], as_json: bool) -> None:
    if as_json:
        for group in groups:
            emit(group)
        return
    rows = (
        [
            group["name"],
            group["claims"],
            _listed([member for member in group["members"] if member["name"] != group["name"]]),
            _listed(group["broader"]),
        ]
        for group in groups
    )
    show_table(["Variable", "Claims", "Also called", "A kind of"], rows, empty="No variables found.")


def _listed(named: list[dict[str, Any]]) -> str:
    return "; ".join(each["name"] + (" (opposite)" if each["polarity"] == "-" else "") for each in named)
