"""The audit ledger's entries, and the canonical encoding under which they are hashed."""

import json
from collections.abc import Iterable
from datetime import UTC, date, datetime

from becausal.schema.base import Value, content_hash

ENCODING = 1
"""Stored with each entry. A change to anything that is hashed here needs a new number, beside the old."""
GENESIS = "0" * 64


def canonical(value: object) -> str:
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=True, default=_moment)


def digest(value: object) -> str:
    return content_hash(canonical(value))


def _moment(value: object) -> str:
    if isinstance(value, datetime):
        return value.astimezone(UTC).isoformat(timespec="microseconds")
    if isinstance(value, date):
        return value.isoformat()
    raise TypeError(f"{type(value).__name__} has no canonical encoding")


class Seal(Value):
    """What an entry remembers of an immutable record: which parts, and their hashes."""

    record: str
    fields: list[str]
    links: list[str]
    erasable: list[str]
    hash: str
    salted_hash: str
    """Of the erasable parts, with a salt that is erased with them, so nothing can be guessed from it."""
    erasure: bool = False


def digest_of_seals(seals: Iterable[Seal]) -> str:
    return digest(sorted(canonical(seal.model_dump()) for seal in seals))


class AuditEntry(Value):
    id: str
    sequence: int
    encoding: int
    at: datetime
    actor: str
    action: str
    subjects: list[str]
    details: str
    seals: str
    previous: str
    hash: str

    def rehash(self) -> str:
        return digest(self.model_dump(exclude={"hash"}))


class AuditReport(Value):
    entries: int
    head: str
    problems: list[str]

    @property
    def intact(self) -> bool:
        return not self.problems
