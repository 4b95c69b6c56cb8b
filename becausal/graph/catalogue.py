"""Reads the node classes into plain data, with the other end of every relationship filled in."""

import ast
import dataclasses
import importlib
import inspect
import itertools
import pkgutil
import re
from functools import cache
from types import ModuleType
from typing import Any

import neomodel

from becausal.graph import nodes
from becausal.graph.nodes.base import Day, Node
from becausal.schema.catalogue import Label, Property, Relationship, ValueKind, plural
from becausal.schema.exploring import LinkDirection

_KINDS: list[tuple[type, ValueKind]] = [
    (neomodel.JSONProperty, ValueKind.JSON),
    (neomodel.IntegerProperty, ValueKind.WHOLE),
    (neomodel.FloatProperty, ValueKind.NUMBER),
    (neomodel.BooleanProperty, ValueKind.FLAG),
    (neomodel.DateTimeNeo4jFormatProperty, ValueKind.MOMENT),
    (Day, ValueKind.DAY),
]
_TIMES = (ValueKind.MOMENT, ValueKind.DAY)
_ALWAYS_PRIVATE = ("salt", "embedding")
_OPPOSITE = {LinkDirection.OUTGOING: LinkDirection.INCOMING, LinkDirection.INCOMING: LinkDirection.OUTGOING}


@cache
def labels() -> dict[str, Label]:
    modules = [
        importlib.import_module(f"{nodes.__name__}.{found.name}")
        for found in pkgutil.iter_modules(nodes.__path__)
    ]
    declared = sorted(
        (_label(kind) for module in modules for kind in _classes(module)), key=lambda each: each.name
    )
    return {label.name: _with_other_ends(label, declared) for label in declared}


def _classes(module: ModuleType) -> list[type[Node]]:
    own = [each for each in vars(module).values() if getattr(each, "__module__", None) == module.__name__]
    return [
        each
        for each in own
        if isinstance(each, type) and issubclass(each, Node) and "__label__" in vars(each)
    ]


def _label(kind: type[Node]) -> Label:
    notes = {name: note for base in reversed(kind.__mro__) for name, note in _notes(base).items()}
    properties = tuple(
        _property(kind, definition.get_db_property_name(name), definition, notes.get(name))
        for name, definition in kind.defined_properties(aliases=False, rels=False).items()
        if name != "uid"
    )
    relationships = kind.defined_properties(aliases=False, properties=False)
    if unknown := {*kind.leans_on, *kind.draws_on} - relationships.keys():
        raise TypeError(f"{kind.__name__} leans on {', '.join(sorted(unknown))}, which it does not declare")
    times = [each.name for kind_of in _TIMES for each in properties if each.kind is kind_of and each.required]
    return Label(
        name=kind.__name__,
        area=kind.__module__.rpartition(".")[2],
        description=" ".join((kind.__doc__ or "").split()),
        caption=kind.caption,
        read_by=kind.read_by,
        also=tuple(getattr(kind, "__optional_labels__", None) or ()),
        properties=properties,
        relationships=tuple(
            _relationship(kind, name, each, notes.get(name)) for name, each in relationships.items()
        ),
        made_at=kind.made_at or next(iter(times), None),
    )


def _property(owner: type[Node], name: str, definition: Any, note: str | None) -> Property:
    is_list = isinstance(definition, neomodel.ArrayProperty)
    item = definition.base_property if is_list else definition
    kind = next((kind for declared, kind in _KINDS if isinstance(item, declared)), ValueKind.TEXT)
    private = name in owner.private or name in _ALWAYS_PRIVATE
    required = bool(definition.required) and name not in owner.erasable
    return Property(name, kind, is_list, required, private, note)


def _relationship(owner: type[Node], name: str, definition: Any, note: str | None) -> Relationship:
    named = definition._raw_class
    other = named.rpartition(".")[2] if isinstance(named, str) else named.__name__
    return Relationship(
        name=name,
        type=definition.definition["relation_type"],
        direction=LinkDirection.OUTGOING
        if definition.definition["direction"] >= 0
        else LinkDirection.INCOMING,
        other=None if other == Node.__name__ else other,
        single=definition.manager in (neomodel.One, neomodel.ZeroOrOne),
        description=note,
        leans=name in (*owner.leans_on, *owner.draws_on),
        partly=name in owner.draws_on,
    )


def _with_other_ends(label: Label, declared: list[Label]) -> Label:
    ends = {(each.type, each.direction, each.other) for each in label.relationships}
    missing = {
        key: Relationship(f"{_snake(plural(other.name))}_via_{each.type.lower()}", *key)
        for other in declared
        for each in other.relationships
        if each.other == label.name
        and (key := (each.type, _OPPOSITE[each.direction], other.name)) not in ends
    }
    return dataclasses.replace(label, relationships=(*label.relationships, *missing.values()))


def _snake(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


def _notes(kind: type) -> dict[str, str]:
    """The text under each attribute, which Python itself throws away."""
    if not kind.__module__.startswith(nodes.__name__):
        return {}
    return {
        assignment.targets[0].id: " ".join(note.value.value.split())
        for assignment, note in itertools.pairwise(_bodies(kind.__module__)[kind.__name__])
        if isinstance(assignment, ast.Assign)
        and isinstance(assignment.targets[0], ast.Name)
        and isinstance(note, ast.Expr)
        and isinstance(note.value, ast.Constant)
        and isinstance(note.value.value, str)
    }


@cache
def _bodies(module: str) -> dict[str, list[ast.stmt]]:
    tree = ast.parse(inspect.getsource(importlib.import_module(module)))
    return {each.name: each.body for each in tree.body if isinstance(each, ast.ClassDef)}
