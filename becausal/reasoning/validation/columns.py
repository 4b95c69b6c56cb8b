"""Pairs a model's variables with a table's columns. A wrong pair is worse than none, so none is guessed."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from becausal.ingest.tables import Table
from becausal.ingest.tables.grid import column_key
from becausal.ingest.variables import variable_key
from becausal.schema.errors import InvalidInput
from becausal.schema.validation import ColumnMatch
from becausal.schema.worldmodel import ModelVariable

# Short, since "price (competitor)" is not the price.
_UNIT = re.compile(r"\s*[(\[]([^()\[\]]{1,7})[)\]]$")


def unit_in(header: str) -> str | None:
    found = _UNIT.search(header)
    return found[1].strip() if found else None


def match_columns(
    variables: Sequence[ModelVariable], table: Table, given: Iterable[ColumnMatch]
) -> dict[str, str]:
    """Each variable's column. The user's word comes first, then its own name, then its other names."""
    found = {match.variable: match.column and table.require(match.column) for match in given}
    for column, count in Counter(filter(None, found.values())).most_common(1):
        if count > 1:
            raise InvalidInput(f"The column {column!r} is given for {count} variables; give it to one.")
    own = {variable.name: {variable.name} for variable in variables}
    others = {variable.name: variable.synonyms for variable in variables}
    for names, key in ((own, column_key), (own, _meaning), (others, _meaning)):
        free = [column for column in table.columns if column not in found.values()]
        found |= _sole_pairs({name: names[name] for name in names if name not in found}, free, key)
    return {variable.name: found[variable.name] for variable in variables if found.get(variable.name)}


def _meaning(name: str) -> str:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", _UNIT.sub("", name) or name)
    return column_key(variable_key(words)) or name


def _sole_pairs(
    names: dict[str, set[str]], columns: Sequence[str], key: Callable[[str], str]
) -> dict[str, str]:
    """Those of which neither has another candidate."""
    keys = {variable: set(map(key, known_as)) for variable, known_as in names.items()}
    headers = [(column, key(column)) for column in columns]
    pairs = [(variable, column) for variable in keys for column, seen in headers if seen in keys[variable]]
    by_variable, by_column = Counter(pair[0] for pair in pairs), Counter(pair[1] for pair in pairs)
    return {variable: column for variable, column in pairs if by_variable[variable] == by_column[column] == 1}
