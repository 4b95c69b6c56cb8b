"""Queries for people: the library and Bloom's. A query's opening comment says what it does and takes.

// One line that sums it up.
// More about it.
// @text cause = "price" : Part of the cause's name.
// @embedding vector = cause : Its meaning.
"""

import json
import re
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import Any

from becausal.schema.errors import InvalidInput

EMBEDDING = "embedding"
KINDS = ("text", "int", "float", "date", EMBEDDING)
_ROOT = Path(__file__).parent
_PARAMETER = re.compile(r'(\w+)(?:\s*=\s*("(?:[^"\\]|\\.)*"|[^\s:]+))?\s*(?::\s*(.*))?')


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: str
    required: bool
    default: Any
    """For an embedding, the name of the parameter whose text is embedded."""
    description: str


@dataclass(frozen=True)
class Commented:
    name: str
    summary: str
    parameters: tuple[Parameter, ...]
    notes: dict[str, list[str]]
    """The words after each other `@` tag."""
    text: str


def shelf(folder: str) -> dict[str, Commented]:
    files = sorted((_ROOT / folder).glob("*.cypher"))
    return {file.stem: parse(file.stem, file.read_text(encoding="utf-8")) for file in files}


def parse(name: str, text: str) -> Commented:
    text = text.strip()
    header = [line[2:].strip() for line in takewhile(lambda line: line.startswith("//"), text.splitlines())]
    parameters, notes = [], dict[str, list[str]]()
    for tag, _, rest in (line[1:].partition(" ") for line in header if line.startswith("@")):
        if tag in KINDS:
            parameters.append(_parameter(name, tag, rest.strip()))
        else:
            notes.setdefault(tag, []).append(rest.strip())
    return Commented(name, header[0] if header else "", tuple(parameters), notes, text.removesuffix(";"))


def _parameter(query: str, kind: str, line: str) -> Parameter:
    try:
        name, given, description = _PARAMETER.fullmatch(line).groups()  # type: ignore[union-attr]
        default = given if kind == EMBEDDING or given is None else json.loads(given)
    except (AttributeError, ValueError):
        raise InvalidInput(
            f'{query}: `@{kind} {line[:60]}` is unclear; write it like `@text cause = "price" : What it is.`'
        ) from None
    return Parameter(name, kind, given is None, default, description or "")
