"""Which GraphQL type stands for each label. An area writes one, or else it is derived from the node class."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

import strawberry
from strawberry.types.lazy_type import LazyType

from becausal.schema.access import Caller
from becausal.schema.exploring import Record
from becausal.workspace import Workspace

Written = TypeVar("Written", bound=type)
Load = Callable[[Workspace, Caller, list[str]], Mapping[str, Any]]


@dataclass(frozen=True)
class NodeType:
    type: type
    load: Load | None = None
    with_properties: bool = False
    key: str = "id"
    """The attribute of its values that holds their id."""


NODE_TYPES: dict[str, NodeType] = {}


def node_type(
    *, description: str, load: Load | None = None, with_properties: bool = False, key: str = "id"
) -> Callable[[Written], Written]:
    """Use it for `strawberry.type` on a class that is named for a label.

    The type gains `id`, `caption`, `lineage`, `neighbours` and a field for each relationship.
    `load` gives its values by id. Without it, its fields read the stored properties of the same names,
    and `with_properties` adds a field for each of the others.
    """

    def register(written: Written) -> Written:
        NODE_TYPES[written.__name__] = NodeType(written, load, with_properties, key)
        strawberry.type(written, description=description)
        return written

    return register


@dataclass(frozen=True)
class _TypeOf(LazyType):  # type: ignore[type-arg]
    def resolve_type(self) -> type:
        return NODE_TYPES[self.type_name].type


def type_of(label: str) -> Any:
    """A label's type, for `graphql_type`, whether it is derived or written in an area not yet imported."""
    return _TypeOf(label, __name__)


def id_of(label: str, value: Any) -> str:
    return str(getattr(value, NODE_TYPES[label].key))


def read_field(source: Any, name: str) -> Any:
    if type(source) is Record and name not in ("id", "caption"):
        return source.properties.get(name)
    return getattr(source, name)
