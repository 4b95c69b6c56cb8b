"""Stored variables, the links between them, and the acronyms that documents define."""

from collections import Counter
from collections.abc import Collection, Iterable

from becausal.graph.database import Reads, Row
from becausal.graph.ledger import Change
from becausal.graph.nodes import variables as nodes
from becausal.schema.base import stable_id
from becausal.schema.variables import Acronym, Link, LinkKind, LinkOrigin, Variable

_TYPES = {
    LinkKind.SAME: "SAME_AS",
    LinkKind.OPPOSITE: "OPPOSITE_OF",
    LinkKind.NARROWER: "NARROWER_THAN",
    LinkKind.DISTINCT: "DISTINCT_FROM",
}
_KINDS = {name: kind for kind, name in _TYPES.items()}


def lock(tx: Change) -> None:
    tx.run("variables/lock", at=tx.at)


def new_census(db: Reads) -> list[int] | None:
    """The numbers of claims and acronyms, if they differ from those for which the links were drawn."""
    [row] = db.read("variables/census")
    return None if row["now"] == (row["linked"] or [0, 0, 0]) else list(row["now"])


def record_census(tx: Change, census: list[int]) -> None:
    tx.run("variables/record_census", census=census)


def in_use(db: Reads) -> list[Variable]:
    return [_variable(row) for row in db.read("variables/in_use")]


def add(tx: Change, variables: Iterable[Variable]) -> None:
    tx.run("variables/add", variables=_named(variables))


def drop_unlinked(tx: Change, ids: Iterable[str]) -> None:
    tx.run("variables/drop_unlinked", ids=list(ids))


def caption(tx: Change, variables: Iterable[Variable]) -> None:
    """Replace the name that happened to come first with the one that is used most."""
    tx.run("variables/caption", variables=_named(variables))


def rename(tx: Change, variable_id: str, name: str | None, group: Iterable[str]) -> None:
    tx.run("variables/rename", id=variable_id, name=name, group=list(group), at=tx.at)


def links(db: Reads, *origins: LinkOrigin) -> list[Link]:
    rows = db.read("variables/links", origins=[origin.value for origin in origins])
    return [Link(kind=_KINDS[row.pop("type")], **row) for row in rows]


def relink(tx: Change, old: Collection[Link], new: Collection[Link]) -> None:
    """Write only the difference."""
    if gone := set(old) - set(new):
        tx.run("variables/unlink", links=_rows(gone))
    if added := set(new) - set(old):
        tx.run("variables/link", links=_rows(added), by=tx.actor, at=tx.at)


def add_acronyms(tx: Change, version_id: str, defined: Collection[Acronym]) -> None:
    rows = [
        nodes.Acronym.row(id=stable_id("acronym", version_id, a.short, a.long), **dict(a)) for a in defined
    ]
    if rows:
        tx.run("variables/add_acronyms", version=version_id, acronyms=rows)


def acronyms(db: Reads) -> list[Acronym]:
    return [Acronym(**row) for row in db.read("variables/acronyms")]


def _variable(row: Row) -> Variable:
    """Named as it is most often written, so that the order of ingest does not show."""
    uses: Counter[str] = Counter(row["wordings"])
    name = max(uses, key=lambda said: (uses[said], -len(said.split()), said), default=row["variable"]["name"])
    return Variable(**row["variable"] | {"name": name}, claims=len(row["wordings"]))


def _named(variables: Iterable[Variable]) -> list[Row]:
    return [{"id": variable.id, "name": variable.name} for variable in variables]


def _rows(written: Iterable[Link]) -> list[Row]:
    rows = ({**link.model_dump(mode="json", exclude={"kind"}), "type": _TYPES[link.kind]} for link in written)
    return sorted(rows, key=lambda row: (row["subject"], row["target"]))
