"""The facts of a case, as typed on the command line."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from becausal.schema.errors import InvalidInput

facts_argument = click.argument("facts", nargs=-1, metavar="[NAME=VALUE]...")
case_option = click.option(
    "--case",
    "case_file",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A file that holds the facts as a JSON object.",
)


def read_case(facts: Sequence[str], file: Path | None, text_fields: Sequence[str] = ()) -> dict[str, Any]:
    """A value is JSON if it reads as that, and otherwise text. `text_fields` are always text."""
    case = _from_file(file) if file else {}
    for fact in facts:
        name, equals, value = fact.partition("=")
        if not (name and equals):
            raise InvalidInput(f"{fact!r} is not a fact; write NAME=VALUE, as in discount=0.15.")
        case[name] = value if name in text_fields else _value(value)
    return case


def _value(text: str) -> Any:
    try:
        return _strict_json(text)
    except (ValueError, RecursionError):
        return text


def _from_file(file: Path) -> dict[str, Any]:
    try:
        case = _strict_json(file.read_bytes())
    except (ValueError, RecursionError) as error:
        raise InvalidInput(f"{file.name} is not JSON ({error}); write one object, in UTF-8.") from None
    if not isinstance(case, dict):
        raise InvalidInput(f'{file.name} must hold one JSON object, as in {{"discount": 0.15}}.')
    return case


def _strict_json(text: str | bytes) -> Any:
    value = json.loads(text)
    json.dumps(value, allow_nan=False)
    return value
