"""What a build reads of the corpus."""

from collections.abc import Collection

from becausal.graph import evidence
from becausal.graph.database import Reads
from becausal.schema.evidence import Evidence
from becausal.schema.worldmodel import CorpusClaim, EdgeClaim


def claims_about(db: Reads, variable_ids: Collection[str]) -> list[CorpusClaim]:
    found = db.read("worldmodel/claims_about", variables=list(variable_ids))
    quotes = evidence.by_ids(db, (row["evidence"] for row in found))
    return [
        CorpusClaim(
            cause_id=row["cause_id"],
            effect_id=row["effect_id"],
            claim=EdgeClaim(**row["claim"], evidence=quotes[row["evidence"]]),
        )
        for row in found
    ]


def readers_of(db: Reads, claim_ids: Collection[str]) -> list[str]:
    return [row["reader"] for row in db.read("worldmodel/readers", claims=list(claim_ids))]


def passages_matching(db: Reads, pattern: str) -> list[Evidence]:
    return [Evidence(**row["passage"]) for row in db.read("worldmodel/defining_passages", cue=pattern)]
