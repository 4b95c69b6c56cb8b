"""The values of a context or an outcome, one by one, as filters and comparisons see them."""

import math
from collections.abc import Iterator, Mapping

from pydantic import JsonValue

from becausal.graph.decisions_index import Fact
from becausal.schema.base import content_hash
from becausal.schema.errors import InvalidInput

MOST_FACTS = 1000
_LONGEST = 200


def facts(values: Mapping[str, JsonValue]) -> list[Fact]:
    """A nested value is named `a.b`, and a list gives a fact for each of its items."""
    found = list(dict.fromkeys(fact for name, value in values.items() for fact in flat(name, value)))
    if len(found) > MOST_FACTS:
        raise InvalidInput(f"A context holds at most {MOST_FACTS:,} values; give long lists as an input.")
    return found


def fact_name(name: str) -> str:
    return _short(" ".join(name.casefold().split()))


def flat(name: str, value: JsonValue) -> Iterator[Fact]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from flat(f"{name}.{key}", item)
    elif isinstance(value, list):
        for item in value:
            yield from flat(name, item)
    elif value is not None:
        yield Fact(fact_name(name), _text(value), _number(value))


def _text(value: str | float) -> str:
    whole = isinstance(value, float) and value.is_integer()
    return _short(" ".join(str(int(value) if whole else value).casefold().split()))


def _number(value: str | float) -> float | None:
    """A number that came as text, from a form or a table, still falls within a range."""
    try:
        number = float(value)
    except (ValueError, OverflowError):
        return None
    return number if math.isfinite(number) and not isinstance(value, bool) else None


def _short(text: str) -> str:
    """An index holds only so much."""
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…{content_hash(text)[:12]}"
