"""Stores what was read in a version, inside the transaction that stores or rereads it."""

from collections.abc import Sequence

from becausal.graph import claims
from becausal.graph.documents import ReadPassage
from becausal.graph.ledger import Change
from becausal.ingest.variables import variable_key
from becausal.schema.base import stable_id
from becausal.schema.ingest import Version, passage_id


def store_findings(tx: Change, version: Version, passages: Sequence[ReadPassage]) -> int:
    """Return the number of claims."""
    placed = [
        claims.Placed(claim, passage_id(version.id, read.passage.start))
        for read in passages
        for claim in read.claims_in_document
    ]
    claims.add(tx, version, placed, lambda name: stable_id("variable", variable_key(name)))
    return len(placed)
