"""What a build reads of the corpus."""

from collections.abc import Collection

from becausal.graph import evidence, setups
from becausal.graph.database import Reads
from becausal.schema.calibration import recalibrated
from becausal.schema.evidence import Evidence
from becausal.schema.tuning import READER
from becausal.schema.worldmodel import CorpusClaim, EdgeClaim


def claims_about(db: Reads, variable_ids: Collection[str]) -> list[CorpusClaim]:
    """A stored claim keeps its reader's own confidence. A calibration applies on the way out."""
    found = db.read("worldmodel/claims_about", variables=list(variable_ids))
    if calibration := setups.applying(db, READER):
        for claim in (row["claim"] for row in found if row["reader"] == calibration.basis):
            claim["confidence"] = recalibrated(claim["confidence"], **calibration.weights)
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
