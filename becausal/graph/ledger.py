"""Appends to the hash-chained audit ledger, in the transaction that the entry describes."""

import secrets
from collections.abc import Iterable
from datetime import datetime

from becausal.graph.database import Reads, Row, Transaction
from becausal.graph.nodes.base import Node
from becausal.graph.nodes.record import AuditEntry as AuditEntryNode
from becausal.schema.audit import ENCODING, GENESIS, AuditEntry, Seal, canonical, digest, digest_of_seals
from becausal.schema.base import new_id
from becausal.schema.errors import Restoring


class Change:
    """A write transaction, and what its audit entry will say."""

    def __init__(self, transaction: Transaction, actor: str, action: str, at: datetime) -> None:
        self.run = transaction.run
        self.read = transaction.read
        self.transaction = transaction
        self.actor, self.action, self.at = actor, action, at
        self.audit_id = new_id("audit")
        self._subjects: list[str] = []
        self._details: dict[str, object] = {}
        self._to_seal: dict[str, Row] = {}
        self._happened = True

    def about(self, *ids: str, **details: object) -> None:
        """Name what changed. The ledger cannot be erased, so details never hold a document's words."""
        self._subjects += ids
        self._details |= details

    def seal(self, kind: type[Node], ids: Iterable[str], *, erasure: bool = False) -> None:
        """Have `audit verify` watch these records, as they stand at the end of this transaction.

        `erasure` records that their erasable properties were removed on purpose.
        """
        parts = {
            "fields": list(kind.sealed),
            "links": list(kind.sealed_links),
            "erasable": list(kind.erasable),
        }
        for record in ids:
            salt = secrets.token_hex(16) if kind.erasable and not erasure else None
            self._to_seal[record] = {"record": record, "salt": salt, "erasure": erasure, **parts}

    def take_turn(self) -> None:
        """Wait for other commands now, not at the end, for a check that must see all that they did."""
        self.run("audit/lock_head", genesis=GENESIS)

    def nothing_changed(self) -> None:
        """Leave no entry: the request had already been met."""
        self._happened = False

    def append_entry(self) -> None:
        """The last step of the transaction, as every writer queues for the head's lock."""
        if not self._happened:
            return
        seals = self._seals()
        [head] = self.run("audit/lock_head", genesis=GENESIS)
        if head["restoring"]:
            raise Restoring
        entry = self._entry(head, seals)
        links = [{"record": seal.record, "properties": seal.model_dump(exclude={"record"})} for seal in seals]
        self.run("audit/append", entry=AuditEntryNode.row(**entry.model_dump()), seals=links)

    def _seals(self) -> list[Seal]:
        rows = self.run("audit/prepare_seals", records=list(self._to_seal.values())) if self._to_seal else []
        if len(rows) != len(self._to_seal):
            raise LookupError(f"{self.action} sealed a record that is missing, or lacks the label Sealed")
        return [Seal(**row["seal"], hash=record_hash(row), salted_hash=salted_hash(row)) for row in rows]

    def _entry(self, head: Row, seals: list[Seal]) -> AuditEntry:
        entry = AuditEntry(
            id=self.audit_id,
            sequence=head["sequence"] + 1,
            encoding=ENCODING,
            at=self.at,
            actor=self.actor,
            action=self.action,
            subjects=list(dict.fromkeys(self._subjects)),
            details=canonical(self._details),
            seals=digest_of_seals(seals),
            previous=head["hash"],
            hash="",
        )
        return entry.model_copy(update={"hash": entry.rehash()})


def record_hash(record: Row) -> str:
    return digest([record["values"], sorted(canonical(link) for link in record["links"])])


def salted_hash(record: Row) -> str:
    return digest([record["salt"], record["words"]])


def latest(db: Reads, subject: str | None, limit: int, skip: int = 0) -> list[AuditEntry]:
    return [
        AuditEntry(**row["entry"]) for row in db.read("audit/latest", subject=subject, limit=limit, skip=skip)
    ]
