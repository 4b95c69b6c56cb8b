"""Reads the two indexes of current passages. A passage is known here by its element id."""

import datetime as dt
from collections.abc import Sequence
from typing import NamedTuple

from becausal.graph import documents
from becausal.graph.database import Database, Reads, Row
from becausal.schema.documents import Passage
from becausal.schema.errors import InvalidInput, NotFound
from becausal.schema.ingest import Document
from becausal.schema.protocols import Vector

_WIDENING = 10
_MOST_TITLES = 200


class Scope(NamedTuple):
    """Filters whose names have been resolved."""

    version: str | None = None
    source: str | None = None
    since: dt.date | None = None
    until: dt.date | None = None


class Matches(NamedTuple):
    scores: dict[str, float]
    passages: dict[str, Row]
    """Those that the caller did not have."""


def by_words(db: Database, words: str, scope: Scope, limit: int) -> Matches:
    """`words` must already be safe for Lucene."""
    if not words:
        return Matches({}, {})
    query = "search/by_words_within" if any(scope) else "search/by_words"
    [row] = db.read_at_once(query, words=words, limit=limit, **scope._asdict())
    return _matches(row["passages"])


def _matches(rows: list[tuple[str, float, Row | None]]) -> Matches:
    return Matches(
        {node: score for node, score, _ in rows}, {node: found for node, _, found in rows if found}
    )


def by_meaning(db: Database, vector: Vector, scope: Scope, limit: int, also: Sequence[str]) -> Matches:
    """The nearest passages together with those in `also`, which the caller has."""
    if any(scope):
        return _by_meaning_within(db, vector, scope, limit, also)
    [row] = db.read_at_once("search/nearest", vector=vector, limit=limit, also=list(also))
    return _matches(row["neighbours"])


def _by_meaning_within(
    db: Database, vector: Vector, scope: Scope, limit: int, also: Sequence[str]
) -> Matches:
    """The index is asked for more than is needed; if the filter still leaves too few, it is scanned."""
    asked = {"vector": vector, "limit": limit, **scope._asdict()}
    rows = [] if scope.version else db.read_at_once("search/nearest_within", reach=_WIDENING * limit, **asked)
    if len(rows) < limit:
        rows = db.read_at_once("search/scan_within", **asked)
    new = [row["node"] for row in rows if row["node"] not in also]
    [row] = db.read_at_once("search/similarities", vector=vector, nodes=[*new, *also])
    return Matches(dict(row["similarities"]), passages(db, new))


def passages(db: Database, nodes: Sequence[str]) -> dict[str, Row]:
    """One that has just stopped being current is left out."""
    return dict(db.read_at_once("search/passages", nodes=list(nodes))[0]["passages"]) if nodes else {}


def every_passage(db: Reads, scope: Scope) -> list[str]:
    return [row["node"] for row in db.read("search/every_within", **scope._asdict())]


def count(db: Reads) -> int:
    return int(db.read("search/count")[0]["passages"])


def within_version(db: Reads, version_id: str, vector: Vector) -> tuple[list[Passage], list[float]]:
    """All of a version's passages in order, and how near each is."""
    rows = db.read("search/within_version", version=version_id, vector=vector)
    return [Passage(**row["passage"]) for row in rows], [row["similarity"] for row in rows]


def titled(db: Reads, parts: Sequence[str], scope: Scope) -> list[Document]:
    """Current documents whose name and title hold every one of these lower-case parts."""
    rows = db.read("search/titled", parts=list(parts), limit=_MOST_TITLES, **scope._asdict())
    return list(documents.by_ids(db, (row["id"] for row in rows)).values())


def source_named(db: Reads, name: str) -> str:
    found = [str(row["name"]) for row in db.read("search/sources", name=name.rstrip("/") or name)]
    if name in found:
        return name
    if not found:
        raise NotFound(f"No source is named {name[:200]!r}; see `becausal documents`.")
    if len(found) > 1:
        raise InvalidInput(f"{len(found)} sources are named {name!r}; give one of: {', '.join(found[:10])}")
    return found[0]


class Origin(NamedTuple):
    file_hash: str | None
    independent_source: str | None


def origin(db: Reads, version_id: str) -> Origin:
    return Origin(**db.read("search/origin", version=version_id)[0])
