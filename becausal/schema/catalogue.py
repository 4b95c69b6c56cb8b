"""The graph's schema as plain data: what GraphQL, lineage, Bloom and the schema page are derived from."""

from dataclasses import dataclass
from enum import StrEnum

from becausal.schema.access import Role
from becausal.schema.exploring import LinkDirection


class ValueKind(StrEnum):
    TEXT = "String"
    WHOLE = "Int"
    NUMBER = "Float"
    FLAG = "Boolean"
    MOMENT = "DateTime"
    DAY = "Date"
    JSON = "JSON"


@dataclass(frozen=True)
class Property:
    name: str
    kind: ValueKind
    is_list: bool
    required: bool
    private: bool
    description: str | None


@dataclass(frozen=True)
class Relationship:
    """A relationship as one of its ends sees it."""

    name: str
    type: str
    direction: LinkDirection
    other: str | None
    """The label at the other end; None if it may be any."""
    single: bool = False
    description: str | None = None
    leans: bool = False
    """Whether this end was made from the other."""
    partly: bool = False
    """Whether it was made from only a part of the other."""


@dataclass(frozen=True)
class Label:
    name: str
    area: str
    description: str
    caption: str
    read_by: Role | None
    also: tuple[str, ...]
    """The further labels that such a node may have."""
    properties: tuple[Property, ...]
    relationships: tuple[Relationship, ...]
    """Those that its class declares, and the other end of each one that leads to it."""
    made_at: str | None

    @property
    def public(self) -> tuple[Property, ...]:
        return tuple(each for each in self.properties if not each.private)

    def is_visible_to(self, role: Role) -> bool:
        return self.read_by is not None and role.includes(self.read_by)

    def relationship(self, name: str) -> Relationship:
        return {each.name: each for each in self.relationships}[name]


def plural(name: str) -> str:
    if name.endswith("sis"):
        return f"{name[:-2]}es"
    if name.endswith("y") and name[-2] not in "aeiou":
        return f"{name[:-1]}ies"
    if name.lower().endswith(("evidence", "series")):
        return name
    return f"{name}es" if name.endswith(("s", "x", "ch", "sh")) else f"{name}s"
