"""Fits parsed JSON to a schema: bare lists, wrappers, renamed keys and choices in another case."""

import re
from typing import Any

Schema = dict[str, Any]

_WORD = re.compile(r"[A-Z]?[a-z0-9]+|[A-Z]+(?![a-z])")
_JSON_TYPES = ("object", "array", "string", "integer", "number", "boolean", "null")


def is_schema(value: object) -> bool:
    """True of a schema that was echoed with no answer in it."""
    fields = value.get("properties") if isinstance(value, dict) else None
    return isinstance(fields, dict) and all(_describes(field) for field in fields.values())


def _describes(field: object) -> bool:
    return isinstance(field, dict) and ("anyOf" in field or field.get("type") in _JSON_TYPES)


def reshaped(value: Any, schema: Schema) -> Any:
    """What cannot be fitted is left as it is, for validation to refuse."""
    if value is None:
        return None
    if options := [option for option in schema.get("anyOf", ()) if option.get("type") != "null"]:
        return reshaped(value, options[0]) if len(options) == 1 else value
    if "properties" in schema:
        return _object(value, schema["properties"])
    if "items" in schema:
        return [reshaped(item, schema["items"]) for item in (value if isinstance(value, list) else [value])]
    if isinstance(value, str):
        return next((c for c in schema.get("enum", ()) if str(c).lower() == value.strip().lower()), value)
    return str(value) if schema.get("type") == "string" and type(value) in (int, float) else value


def _object(value: Any, fields: dict[str, Schema]) -> Any:
    lists = [name for name, field in fields.items() if "items" in field]
    if isinstance(value, list):
        if len(value) == 1 and isinstance(value[0], dict) and value[0].keys() & fields.keys():
            return _object(value[0], fields)
        return _object({lists[0]: value}, fields) if len(lists) == 1 else value
    if not (isinstance(value, dict) and value and fields):
        return value
    named = _renamed(value, fields)
    if named:
        return {name: reshaped(given, fields[name]) for name, given in named.items()}
    if len(lists) == 1 and _is_item(value, fields[lists[0]]):
        return _object({lists[0]: [value]}, fields)
    # An empty list under some other key may be anything, so it is not taken to mean "none".
    wrapped = [inner for inner in value.values() if inner and isinstance(inner, dict | list)]
    inner = [value["properties"]] if "properties" in value else wrapped
    return _object(inner[0], fields) if len(inner) == 1 else None


def _is_item(value: dict[str, Any], listed: Schema) -> bool:
    """One item, sent without its list."""
    return len(_renamed(value, listed["items"].get("properties", {}))) > 1


def _renamed(value: dict[str, Any], fields: dict[str, Schema]) -> dict[str, Any]:
    """`causeVariable` is `cause_variable` and `cause_text` is `cause`, where no other key could be."""
    named = {name: value[name] for name in fields if name in value}
    strange = {key: _words(key) for key in value if key not in fields}
    # Longer names choose first, so that `cause` does not take `cause_variable_name`.
    for name in sorted(fields.keys() - named.keys(), key=lambda name: (-len(_words(name)), name)):
        same = [key for key, words in strange.items() if words == _words(name)]
        fitting = same or [key for key, words in strange.items() if words > _words(name)]
        if len(fitting) == 1:
            named[name] = value[fitting[0]]
            del strange[fitting[0]]
    return named


def _words(key: str) -> frozenset[str]:
    return frozenset(word.lower().removesuffix("s") for word in _WORD.findall(key))
