"""Turns NAME=VALUE arguments into a Cypher query's parameters."""

import datetime as dt
import json
import math
import re
from collections.abc import Callable, Sequence
from typing import Any

from becausal.cli.server import connect
from becausal.cypher.commented import EMBEDDING, Commented, Parameter
from becausal.schema.errors import InvalidInput

_KINDS: dict[str, tuple[Callable[[str], Any], str]] = {
    "text": (str, "text"),
    "int": (int, "a whole number"),
    "float": (float, "a number"),
    "date": (dt.date.fromisoformat, "a date such as 2026-12-31"),
}


def parameters_for(query: Commented, given: Sequence[str], to_embed: Sequence[str]) -> dict[str, Any]:
    """A declared parameter is read as its kind. Any other is read as JSON, or else as text."""
    declared = {each.name: each for each in query.parameters if each.kind != EMBEDDING}
    typed, texts = _pairs(given), _pairs(to_embed)
    for name in (*typed, *texts):
        if name not in declared and not re.search(rf"\$`?{re.escape(name)}\b", query.text):
            known = ", ".join(declared) or "none that it declares"
            raise InvalidInput(f"{query.name} has no parameter {name[:60]!r}; it takes: {known}.")
    values = {name: _guessed(text) for name, text in typed.items()}
    values |= {name: _value(query, parameter, typed.get(name)) for name, parameter in declared.items()}
    for each in query.parameters:
        if each.kind == EMBEDDING and each.name not in texts:
            texts[each.name] = str(values.get(each.default) or "")
    if texts:
        vectors = connect().call(
            "query ($texts: [String!]!) { embeddings(texts: $texts) }", texts=list(texts.values())
        )
        values |= dict(zip(texts, vectors, strict=True))
    return values


def as_commands(values: dict[str, Any]) -> list[str]:
    """As Neo4j Browser and cypher-shell both take them."""
    pairs = (
        f"`{name}`: " + (f'date("{value}")' if isinstance(value, dt.date) else _literal(value))
        for name, value in values.items()
    )
    return [f":param {{{', '.join(pairs)}}};"] if values else []


def _literal(value: Any) -> str:
    if isinstance(value, dict):
        return (
            "{"
            + ", ".join(f"`{key.replace('`', '``')}`: {_literal(item)}" for key, item in value.items())
            + "}"
        )
    return f"[{', '.join(map(_literal, value))}]" if isinstance(value, list) else json.dumps(value)


def _pairs(arguments: Sequence[str]) -> dict[str, str]:
    for argument in arguments:
        if not re.match(r"\w+=", argument):
            raise InvalidInput(f"{argument[:60]!r} is not NAME=VALUE; quote a value that holds spaces.")
        if not argument.isascii() and any("\ud800" <= char <= "\udfff" for char in argument):
            raise InvalidInput("A parameter holds text that is not valid Unicode; give it as UTF-8.")
    return {name: text for name, _, text in (argument.partition("=") for argument in arguments)}


def _value(query: Commented, parameter: Parameter, text: str | None) -> Any:
    if text is None and parameter.required:
        raise InvalidInput(f"{query.name} needs {parameter.name}=VALUE. {parameter.description}".strip())
    if text is None and parameter.default is None:
        return None
    read, wanted = _KINDS[parameter.kind]
    try:
        return _storable(read(str(parameter.default) if text is None else text))
    except ValueError:
        raise InvalidInput(f"{parameter.name} is {wanted}, not {str(text)[:60]!r}.") from None


def _guessed(text: str) -> Any:
    try:
        return _storable(json.loads(text))
    except ValueError:
        return text


def _storable(value: Any) -> Any:
    if isinstance(value, int | float) and not abs(value) < (2**63 if isinstance(value, int) else math.inf):
        raise ValueError(value)
    return value
