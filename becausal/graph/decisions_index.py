"""What is derived from a decision's text: its place in search, its citations and its seeming reversals."""

import datetime as dt
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from becausal.graph.database import Reads, Row, Transaction
from becausal.graph.ledger import Change
from becausal.graph.nodes import decisions as nodes
from becausal.schema.base import stable_id
from becausal.schema.protocols import Vector

_RIVALS = 15
_PASSAGES_A_RIVAL = 4


class Fact(NamedTuple):
    name: str
    text: str
    number: float | None = None

    @property
    def id(self) -> str:
        return stable_id("fact", self.name, self.text, self.number is None)


class Entry(NamedTuple):
    """One decision, as search holds it."""

    words: str
    lead: str
    pairs: str
    passages: list[tuple[str, Vector]]
    facts: list[Fact]
    mentions: list[str]
    stances: list[str]
    events: list[str]


class Rival(NamedTuple):
    id: str
    status: str
    decided_at: dt.datetime
    stances: list[str]


def add(tx: Change, entries: Mapping[str, Entry]) -> None:
    tx.run("decisions/index", rows=[_row(decision, entry) for decision, entry in entries.items()])
    cite(tx, {decision: entry.mentions for decision, entry in entries.items()})
    if any(entry.events for entry in entries.values()):
        cite_incidents(tx.transaction)


def remove(tx: Change, ids: Sequence[str]) -> None:
    tx.run("decisions/unindex", ids=list(ids))


def mentioning(db: Reads, handles: Collection[str]) -> dict[str, list[str]]:
    """The decisions that named any of these before it was recorded. A handle is never Lucene's syntax."""
    rows = db.read("decisions/mentioning", handles=" ".join(handles)) if handles else []
    return {row["id"]: [each for each in row["mentions"].split() if each in handles] for row in rows}


def cite(tx: Change, mentions: Mapping[str, list[str]]) -> None:
    if rows := [{"id": decision, "mentions": named} for decision, named in mentions.items() if named]:
        tx.run("decisions/cite", rows=rows)


def cite_incidents(tx: Transaction) -> None:
    tx.run("decisions/cite_incidents")


def rivals(db: Reads, ids: Sequence[str]) -> list[tuple[Rival, Rival]]:
    rows = db.read("decisions/rivals", ids=list(ids), limit=_RIVALS, reach=_RIVALS * _PASSAGES_A_RIVAL)
    return [(Rival(**row["one"]), Rival(**row["other"])) for row in rows]


def flag(tx: Transaction, reasons: Mapping[tuple[str, str], str]) -> None:
    """By the ids of the earlier and the later decision."""
    rows = [{"earlier": pair[0], "later": pair[1], "reason": reason} for pair, reason in reasons.items()]
    tx.run("decisions/flag", rows=rows)


def unflag(tx: Change, earlier: str, later: str, *, dismissed: bool) -> bool:
    """Returns whether there was such a flag."""
    tx.about(earlier, later, confirmed=not dismissed)
    pair = {"earlier": earlier, "later": later}
    return bool(tx.run("decisions/unflag", **pair, dismissed=dismissed, by=tx.actor, at=tx.at))


def _row(decision: str, entry: Entry) -> Row:
    return {
        "id": decision,
        "search": {
            "words": entry.words,
            "lead": entry.lead,
            "pairs": entry.pairs,
            "mentions": " ".join(entry.mentions) or None,
            "stances": entry.stances or None,
            "events": entry.events or None,
        },
        "facts": [nodes.Fact.row(id=fact.id, **fact._asdict()) for fact in entry.facts],
        "passages": [
            {
                "id": stable_id("decisionpassage", decision, n),
                "position": n,
                "text": text,
                "embedding": vector,
            }
            for n, (text, vector) in enumerate(entry.passages)
        ],
    }
