"""What commands print: JSON lines for programs, or text for people. Notes go to standard error."""

import json
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")


def emit(record: dict[str, Any]) -> None:
    print(json.dumps(record), flush=True)


def plain(value: object) -> str:
    """Users' text on one line, with nothing in it that a terminal would obey."""
    words = " ".join(("" if value is None else str(value)).split())
    return "".join(char if char.isprintable() or char in "\u200c\u200d" else "\ufffd" for char in words)


def console(*, stderr: bool = False) -> "Console":
    """Strings are printed as they are, never as markup; style them with `rich.text.Text`."""
    from rich.console import Console  # Imported late, so that commands asked for JSON start sooner.

    width = None if (sys.stderr if stderr else sys.stdout).isatty() else 120
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, width=width)


def show(*parts: "RenderableType", style: str | None = None) -> None:
    console().print(*parts, style=style, soft_wrap=all(isinstance(part, str) for part in parts))


def note(message: str) -> None:
    print(plain(message), file=sys.stderr, flush=True)


def show_table(columns: Sequence[str], rows: Iterable[Sequence[object]], *, empty: str = "") -> None:
    """`empty` says what to do next when there are no rows."""
    from rich import box
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column in columns:
        table.add_column(column, overflow="fold")
    for row in rows:
        table.add_row(*map(plain, row))
    if table.row_count or empty:
        show(table if table.row_count else empty)
