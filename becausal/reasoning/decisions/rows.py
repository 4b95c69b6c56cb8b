"""Reads decisions from JSON Lines and from tables. Each comes out as the fields of a draft."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from becausal.ingest.decoding.dates import order_shown_by, written_date
from becausal.ingest.decoding.faults import Unreadable, over_limit, require_fair_size
from becausal.ingest.decoding.text import decode_text
from becausal.ingest.readers.records import entries
from becausal.ingest.tables import Table, parse_moment, read_table
from becausal.schema.documents import ReadOptions
from becausal.schema.errors import InvalidInput
from becausal.schema.limits import Limits

_SHAPE = 'write one object a line, as {"id": ..., "decided_at": ..., "title": ..., "rationale": ...}'
_COLUMNS = {
    "id": ("id", "key", "decision id"),
    "title": ("title", "decision", "summary"),
    "rationale": ("rationale", "reason", "why", "justification"),
    "actor": ("actor", "decided by", "decider"),
    **{
        name: (name,)
        for name in ("type", "status", "actor_type", "exception_reason", "outcome", "turned_out")
    },
    **{name: (name,) for name in ("policy", "policy_version", "policy_rule")},
}
_LISTS = ("reasoning", "alternatives", "approvers", "entities", "precedents", "supersedes", "based_on")
_DATES = ("decided_at", "date", "decided on", "decided")
_GROUPED = re.compile(r"(outcome|context)\s*[._ ]\s*(.+)", re.I)
_TRUTHS = {"true", "false", "yes", "no", ""}


class Found(NamedTuple):
    place: str
    fields: Any
    """Or the error that kept them from being read."""


def from_json(name: str, data: bytes, options: ReadOptions, limits: Limits) -> Iterator[Found]:
    try:
        require_fair_size(data, limits)
        text = decode_text(data, options.encoding)
        if text.count("\n") > limits.rows:
            raise over_limit("its number of lines", limits, "rows")
    except Unreadable as fault:
        raise InvalidInput(f"{name}: {fault}") from fault
    records = list(entries(text, _SHAPE))
    if not records:
        raise InvalidInput(f"{name} holds no decisions; {_SHAPE}.")
    stated = {_stated_date(value) for _, value in records}
    order = options.date_order or order_shown_by(d for each in stated if each and (d := written_date(each)))
    options = options.model_copy(update={"date_order": order})
    for place, value in records:
        yield Found(f"{name}, {place}", _dated(value, options))


def _stated_date(value: object) -> str | None:
    date = value.get("decided_at") if isinstance(value, dict) else None
    return date if isinstance(date, str) else None


def _dated(value: object, options: ReadOptions) -> object:
    if not isinstance(value, dict):
        return value if isinstance(value, Unreadable) else InvalidInput(f"it is not an object; {_SHAPE}.")
    fields = {name: item for name, item in value.items() if item is not None and item != ""}
    try:
        return fields | (
            {"decided_at": parse_moment(date, options)} if (date := _stated_date(fields)) else {}
        )
    except InvalidInput as error:
        return error


def from_table(name: str, data: bytes, options: ReadOptions, limits: Limits) -> Iterator[Found]:
    """A column that is not a field of a decision goes into its context."""
    table = read_table(name, data, options, limits)
    named = {field: column for field, names in _COLUMNS.items() if (column := table.find(*names))}
    rationale = named.get("rationale") or table.require("rationale")
    columns: dict[str, Sequence[Any]] = {field: table.texts(column) for field, column in named.items()}
    for field in _LISTS:
        if column := table.find(field):
            named[field], columns[field] = column, [_items(cell) for cell in table.texts(column)]
    if column := table.find(*_DATES):
        named["decided_at"], columns["decided_at"] = column, table.moments(column)
    if column := table.find("is_exception", "exception"):
        named["is_exception"], columns["is_exception"] = column, table.booleans(column)
    others = {column: _values(table, column) for column in table.columns if column not in named.values()}
    for at in range(len(table)):
        place = f"{table.name}, row {re.sub(r'^[A-Z]+', '', table.cell(rationale, at).rpartition(' ')[2])}"
        yield Found(place, _fields(_row(columns, at), _row(others, at)))


def _row(columns: dict[str, Sequence[Any]], at: int) -> dict[str, Any]:
    return {name: cells[at] for name, cells in columns.items() if cells[at] not in (None, "", [])}


def _items(cell: str) -> list[str]:
    return [item.strip() for item in re.split(r"[;\n]", cell) if item.strip()]


def _values(table: Table, column: str) -> Sequence[Any]:
    texts = table.texts(column)
    if {text.lower() for text in texts} <= _TRUTHS:
        return table.booleans(column)
    # A code such as 00123 is not the number 123.
    if table.is_numeric(column) and not any(re.match(r"0\d", text) for text in texts):
        return [int(n) if n is not None and n.is_integer() else n for n in table.numbers(column)]
    return texts


def _fields(fields: dict[str, Any], others: dict[str, Any]) -> dict[str, Any]:
    groups: dict[str, dict[str, Any]] = {"outcome": {}, "context": {}}
    for column, value in others.items():
        grouped = _GROUPED.fullmatch(column)
        name = re.sub(r"\s+", "_", (grouped[2] if grouped else column).lower())
        groups[grouped[1].lower() if grouped else "context"][name] = value
    if groups["outcome"] and "outcome" in fields:
        groups["outcome"]["outcome"] = fields["outcome"]
    policy = {part: fields.pop(f"policy_{part}", None) for part in ("version", "rule")}
    if "policy" in fields or any(policy.values()):
        fields["policy"] = {"name": fields.get("policy"), **policy}
    return fields | {name: group for name, group in groups.items() if group}
