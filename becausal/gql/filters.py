"""Each label's `where` and `orderBy`, derived from its public properties."""

import datetime as dt
from enum import Enum
from functools import cache
from typing import Any

import strawberry
from strawberry.scalars import JSON
from strawberry.utils.str_converters import to_camel_case

from becausal.gql.connections import object_type, window
from becausal.gql.context import described
from becausal.graph.catalogue import labels
from becausal.schema.catalogue import Property, ValueKind
from becausal.schema.exploring import Condition, Selection

SCALAR_OF: dict[ValueKind, Any] = {
    ValueKind.TEXT: str,
    ValueKind.WHOLE: int,
    ValueKind.NUMBER: float,
    ValueKind.FLAG: bool,
    ValueKind.MOMENT: dt.datetime,
    ValueKind.DAY: dt.date,
    ValueKind.JSON: JSON,
}
_ORDERED = {"eq": "It is this.", "gte": "It is this or more.", "lte": "It is this or less."}
_TESTS = {
    ValueKind.TEXT: {
        "eq": "It is this.",
        "in": "It is one of these.",
        "contains": "It holds this, in any case.",
    },
    ValueKind.FLAG: {"eq": "It is this."},
}
_DESCENDING = "_desc"


@cache
def filter_type(label: str) -> Any:
    fields = {
        f"by_{each.name}": described(
            each.description or f"Its `{each.name}`.",
            name=to_camel_case(each.name),
            graphql_type=_test_type(each.kind) | None,
            default=None,
        )
        for each in _comparable(label)
    }
    return object_type(f"{label}Where", "Tests of stored properties. All must hold.", is_input=True, **fields)


@cache
def order_type(label: str) -> Any:
    names = [each.name + way for each in _comparable(label) for way in ("_asc", _DESCENDING)]
    choices = Enum(f"{label}OrderBy", {name.upper(): name for name in names})  # type: ignore[misc]
    description = "A stored property to sort by. Nodes without it come last."
    return strawberry.enum(choices, description=description, graphql_name_from="value")


def selection(label: str | None, where: Any, order: Enum | None, first: int, after: str | None) -> Selection:
    skip, limit = window(first, after)
    conditions = tuple(
        Condition(name.removeprefix("by_"), test.removeprefix("test_"), _comparable_value(value))
        for name, tests in (vars(where) if where else {}).items()
        for test, value in (vars(tests) if tests else {}).items()
        if value is not None
    )
    if order is None:
        return Selection(label, conditions, skip=skip, limit=limit)
    return Selection(
        label, conditions, order.value.rpartition("_")[0], order.value.endswith(_DESCENDING), skip, limit
    )


def _comparable(label: str) -> list[Property]:
    own = (each for each in labels()[label].public if not each.is_list and each.kind is not ValueKind.JSON)
    return [Property("id", ValueKind.TEXT, False, True, False, "Its id."), *own]


@cache
def _test_type(kind: ValueKind) -> Any:
    scalar = SCALAR_OF[kind]
    tests = {
        name: (text, list[scalar] if name == "in" else scalar)  # type: ignore[valid-type]
        for name, text in _TESTS.get(kind, _ORDERED).items()
    }
    tests["isNull"] = ("Whether it is absent.", bool)
    fields = {
        f"test_{name}": described(text, name=name, graphql_type=given | None, default=None)
        for name, (text, given) in tests.items()
    }
    return object_type(f"{kind}Test", "Tests of one value. All must hold.", is_input=True, **fields)


def _comparable_value(value: Any) -> Any:
    if isinstance(value, dt.datetime) and value.tzinfo is None:
        return value.replace(tzinfo=dt.UTC)
    return tuple(value) if isinstance(value, list) else value
