"""What every node class shares."""

from functools import cache
from typing import Any, ClassVar

from neomodel import StringProperty, StructuredNode
from neomodel.properties import Property

from becausal.schema.access import Role

ANY_NODE = "becausal.graph.nodes.base.Node"
"""The other end of a relationship that may lead to a node of any label."""


class Day(Property):  # type: ignore[misc]
    """A native Cypher DATE. neomodel's own date is a string, which Cypher cannot do arithmetic on."""

    def inflate(self, value: Any, *_: Any, **__: Any) -> Any:
        return value.to_native()

    def deflate(self, value: Any, *_: Any, **__: Any) -> Any:
        return value


class Node(StructuredNode):  # type: ignore[misc]
    __abstract_node__ = True

    caption: ClassVar[str] = "id"
    """The property that names it to a person."""
    sealed: ClassVar[tuple[str, ...]] = ()
    """Properties that never change once written. Such a node also has the label `Sealed`."""
    sealed_links: ClassVar[tuple[str, ...]] = ()
    """Types of outgoing relationships that never change once written."""
    erasable: ClassVar[tuple[str, ...]] = ()
    """Properties that hold a document's words: they never change, but erasing it removes them."""
    leans_on: ClassVar[tuple[str, ...]] = ()
    """The relationships, by attribute name, that lead to what it was made from. Lineage follows these."""
    draws_on: ClassVar[tuple[str, ...]] = ()
    """Like `leans_on`, for a whole of which it used only a part. Lineage shows it, and goes no further."""
    made_at: ClassVar[str | None] = None
    """What dates it for `asOf`: a property, or `relationship.property`. Else its first required time."""
    private: ClassVar[tuple[str, ...]] = ()
    """Properties that are of no use to a reader, or not for one: GraphQL and Bloom leave them out."""
    read_by: ClassVar[Role | None] = Role.READER
    """The least role that may see such a node. None for the store's own locks and counters."""

    # neomodel keeps the attribute `id` for itself.
    uid = StringProperty(db_property="id", unique_index=True, required=True)

    @classmethod
    def row(cls, **values: Any) -> dict[str, Any]:
        """Properties for a query's parameter, checked against the class."""
        declared = _declared(cls)  # type: ignore[arg-type]
        if unknown := values.keys() - declared.keys():
            raise TypeError(f"{cls.__name__} has no property {', '.join(sorted(unknown))}")
        if missing := [name for name, kind in declared.items() if kind.required and values.get(name) is None]:
            raise TypeError(f"{cls.__name__} needs {', '.join(missing)}")
        return {name: declared[name].deflate(value) for name, value in values.items() if value is not None}


@cache
def _declared(kind: type[Node]) -> dict[str, Any]:
    properties = kind.defined_properties(aliases=False, rels=False)
    return {definition.get_db_property_name(name): definition for name, definition in properties.items()}
