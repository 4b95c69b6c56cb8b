import csv
import difflib
import json
import re
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import click

from becausal.cli.output import emit, json_option, note, show_table
from becausal.cli.query_parameters import as_commands, parameters_for
from becausal.cypher.commented import EMBEDDING, Commented, parse, shelf
from becausal.schema.errors import InvalidInput, NotFound
from becausal.schema.wording import shortened

_LARGEST_FILE = 1_000_000
_MOST_IN_A_TABLE = 200
_LONGEST_CELL = 400
_FORMULA = re.compile(r"\s*(?:[=@]|[+-].)|[\t\r]", re.DOTALL)


@click.command("cypher")
@click.argument("name", metavar="[NAME|FILE]", required=False)
@click.argument("given", metavar="[PARAMETER=VALUE]...", nargs=-1)
@click.option("--embed", metavar="PARAMETER=TEXT", multiple=True, help="Pass a text's vector as a parameter.")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
@click.option(
    "--print", "to_paste", is_flag=True, help="Print it to paste into Neo4j Browser or cypher-shell."
)
@click.option(
    "--timeout", type=click.FloatRange(0.001, 86400), default=60.0, show_default=True, help="Seconds."
)
@json_option
def command(
    name: str | None,
    given: tuple[str, ...],
    embed: tuple[str, ...],
    as_csv: bool,
    to_paste: bool,
    timeout: float,
    as_json: bool,
) -> None:
    """Run a query from the library or a file (- for standard input), read-only. With none, list the library.

    It goes straight to Neo4j: this home's, or the one that NEO4J_URI names.
    """
    if as_csv and (as_json or to_paste):
        raise click.UsageError("--csv does not go with --json or --print.")
    if name is None:
        return _list(as_json)
    query = _find(name)
    parameters = parameters_for(query, given, embed)
    if to_paste:
        script = "\n".join([*as_commands(parameters), query.text, ";"])
        return emit({"cypher": script}) if as_json else print(script)
    from becausal.cli.bolt import reading  # The driver takes longer to import than the rest of the command.

    with reading(query.text, parameters, timeout) as (columns, rows):
        return (_print_json if as_json else _print_csv if as_csv else _print_table)(columns, rows)


def _list(as_json: bool) -> None:
    rows = []
    for query in shelf("library").values():
        own = [each for each in query.parameters if each.kind != EMBEDDING]
        if as_json:
            emit({"name": query.name, "summary": query.summary, "parameters": [vars(each) for each in own]})
        rows.append(
            [query.name, query.summary, " ".join(p.name if p.required else f"[{p.name}]" for p in own)]
        )
    if not as_json:
        show_table(["Name", "Gives", "Parameters"], rows)


def _find(name: str) -> Commented:
    library = shelf("library")
    if name in library:
        return library[name]
    try:
        with click.open_file(name, "rb") as file:
            data = file.read(_LARGEST_FILE + 1)
    except (FileNotFoundError, ValueError):
        close = difflib.get_close_matches(name[:80], library, 1)
        remedy = f"did you mean {close[0]}?" if close else "`becausal cypher` lists the library."
        raise NotFound(f"No query or file is named {name[:80]!r}; {remedy}") from None
    except OSError as error:
        raise InvalidInput(f"{name[:80]} cannot be read ({error.strerror}); name a file of Cypher.") from None
    return parse("The query" if name == "-" else Path(name).name, _text(name, data))


def _text(name: str, data: bytes) -> str:
    if len(data) > _LARGEST_FILE:
        raise InvalidInput(f"{name} is over 1 MB; give a file that holds one query.")
    try:
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError:
        raise InvalidInput(f"{name} is not UTF-8 text; save it as that.") from None
    if not text.strip(" \t\r\n;"):
        raise InvalidInput(f"{name} is empty; give a file that holds one query.")
    return "\n".join(text.replace("\r\n", "\n").split("\r"))


def _print_json(columns: list[str], rows: Iterator[list[Any]]) -> None:
    for row in rows:
        emit(dict(zip(columns, row, strict=True)))


def _print_csv(columns: list[str], rows: Iterator[list[Any]]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(map(_csv_cell, columns))
    writer.writerows(map(_csv_cell, row) for row in rows)


def _csv_cell(value: Any) -> Any:
    """A document's words must not become a spreadsheet's formula."""
    if isinstance(value, str):
        return f"'{value}" if _FORMULA.match(value) else value
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict | bool) else value


def _print_table(columns: list[str], rows: Iterator[list[Any]]) -> None:
    show_table(
        columns, ([*map(_table_cell, row)] for row in islice(rows, _MOST_IN_A_TABLE)), empty="No rows."
    )
    if next(rows, None) is not None:
        note(f"Only the first {_MOST_IN_A_TABLE} rows are shown; --csv and --json give them all.")


def _table_cell(value: Any) -> str:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        value = ", ".join(value)
    text = value if isinstance(value, str) else "" if value is None else json.dumps(value, ensure_ascii=False)
    return shortened(text, _LONGEST_CELL)
