"""Stored claims. Their offsets are into the text of the document's version."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from becausal.graph import evidence
from becausal.graph.database import Row
from becausal.graph.ledger import Change
from becausal.graph.nodes import evidence as nodes
from becausal.schema.base import stable_id
from becausal.schema.claims import Claim, Mention
from becausal.schema.evidence import evidence_id
from becausal.schema.ingest import Version

_SIDES = ("cause", "effect")
_OWN = {
    "sign",
    "stance",
    "modality",
    "confidence",
    "reader",
    "size",
    "delay",
    "condition",
    "population",
    "place",
}


@dataclass(frozen=True)
class Placed:
    claim: Claim
    passage_id: str | None = None
    """None for a claim read from the document as a whole."""


def claim_id(version_id: str, claim: Claim) -> str:
    sides = (claim.cause.start, claim.cause.end, claim.effect.start, claim.effect.end)
    return stable_id("claim", version_id, claim.reader, *sides, claim.cause.variable, claim.effect.variable)


def add(tx: Change, version: Version, placed: Sequence[Placed], variable_id: Callable[[str], str]) -> None:
    if not placed:
        return
    evidence.add(tx, (version.evidence(each.claim.start, each.claim.end) for each in placed))
    rows = [
        {
            "claim": _row(version.id, each.claim),
            "evidence": evidence_id(version.id, each.claim.start, each.claim.end),
            "passage": each.passage_id,
            "cause": variable_id(each.claim.cause.variable),
            "effect": variable_id(each.claim.effect.variable),
        }
        for each in placed
    ]
    tx.run("claims/add", rows=rows)


def start_again(tx: Change, version_id: str, reader: str, passage_readers: Mapping[str, str]) -> bool:
    """Retire a version's claims before it is read anew. False if it is no longer current."""
    passages = [{"id": passage, "reader": name} for passage, name in passage_readers.items()]
    return bool(tx.run("claims/start_again", version=version_id, reader=reader, passages=passages))


def from_row(row: Row) -> Claim:
    """From a Claim node's properties, with its evidence's `start`, `end` and `quote`."""
    sides = {
        side: Mention(**{key: row.get(f"{side}_{key}") for key in Mention.model_fields}) for side in _SIDES
    }
    own = {key: row.get(key) for key in _OWN}
    return Claim.model_validate(
        {"start": row["start"], "end": row["end"], "quote": row["quote"], **sides, **own}
    )


def _row(version_id: str, claim: Claim) -> Row:
    fields = claim.model_dump(mode="json")
    sides = {f"{side}_{key}": value for side in _SIDES for key, value in fields[side].items()}
    summary = f"{claim.cause.variable} → {claim.effect.variable}"
    own = {key: fields[key] for key in _OWN}
    return nodes.Claim.row(id=claim_id(version_id, claim), summary=summary, **sides, **own)
