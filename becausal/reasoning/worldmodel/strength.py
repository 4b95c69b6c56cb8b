"""Triangulation: an edge's sign, strength and confidence, from the independent sources that speak of it."""

import datetime as dt
import math
from collections import Counter
from collections.abc import Iterable, Sequence

from becausal.schema.claims import Modality, Sign, Stance
from becausal.schema.worldmodel import Edge, EdgeClaim, Origin, Strength

SOURCE_TRUST = 0.7
"""The most that one source can give, however plainly it speaks and however surely it was read."""
HEDGING = {Modality.OBSERVED: 1.0, Modality.HEDGED: 0.7, Modality.FORECAST: 0.7}
PERSON_TRUST = 0.6
"""What a reviewer's or an importer's word gives. It is no source, so it never makes an edge strong."""
SUGGESTION_TRUST = 0.25
CEILING = 0.97
CONTESTED_SHARE = 0.25
"""A reader misreads some signs, so one dissent among many sources does not make an edge contested."""


def weigh(edge: Edge, claims: Iterable[EdgeClaim]) -> Edge:
    """The edge as these claims leave it. A sign that a person gave stays as it is."""
    ranked = _best_first(list({claim.id: claim for claim in claims}.values()))
    sign = edge.sign if edge.is_vouched_for or not ranked else _prevailing_sign(ranked)
    opposing = [claim for claim in ranked if _opposes(claim, sign)]
    supporting = sorted((c for c in ranked if not _opposes(c, sign)), key=lambda claim: claim.sign is None)
    agreeing = [claim for claim in supporting if sign is None or claim.sign is sign]
    dates = _first_said(supporting).values()
    by_definition = edge.origin is Origin.IDENTITY
    return edge.model_copy(
        update={
            "sign": sign,
            "supporting": tuple(supporting),
            "opposing": tuple(opposing),
            "sources": count_sources(agreeing),
            "strength": Strength.STRONG if by_definition else _strength(agreeing, opposing),
            "confidence": 1.0 if by_definition else round(_confidence(edge, agreeing, opposing), 3),
            "first_evidence": min(dates, default=None),
            "last_evidence": max(dates, default=None),
        }
    )


def count_sources(claims: Iterable[EdgeClaim]) -> int:
    return len({claim.source_key for claim in claims} - {None})


def _opposes(claim: EdgeClaim, sign: Sign | None) -> bool:
    return claim.stance is Stance.DENIES or (sign is not None and claim.sign is sign.flipped())


def _weight(claim: EdgeClaim) -> float:
    return SOURCE_TRUST * claim.confidence * HEDGING[claim.modality]


def _first_said(claims: Iterable[EdgeClaim]) -> dict[str | None, dt.date]:
    """Forwarding an old memo does not make it recent. A summary's date counts only if there is no other."""
    dated = sorted((claim.date, claim.source_key or "") for claim in claims if claim.date)
    first: dict[str | None, dt.date] = {source or None: day for day, source in reversed(dated)}
    return {source: day for source, day in first.items() if source} or first


def _best_first(claims: Sequence[EdgeClaim]) -> list[EdgeClaim]:
    """The plainest, then the newest; an original before its copy; each source once before any again."""
    said = _first_said(claims)

    def merit(claim: EdgeClaim) -> tuple[float, int, dt.date, str]:
        recency = said.get(claim.source_key, dt.date.min).toordinal()
        return -round(_weight(claim), 1), -recency, claim.date or dt.date.max, claim.id

    turns: Counter[str | None] = Counter()

    def turn(claim: EdgeClaim) -> tuple[bool, bool, int]:
        turns[claim.source_key] += 1
        return not claim.current, claim.source_key is None, turns[claim.source_key]

    return sorted(sorted(claims, key=merit), key=turn)


def _voices(claims: Iterable[EdgeClaim]) -> list[float]:
    """Each source speaks once, by its best claim. Summaries speak, at half weight, if no source does."""
    best: dict[str | None, float] = {}
    for claim in claims:
        best[claim.source_key] = max(best.get(claim.source_key, 0.0), _weight(claim))
    hearsay = best.pop(None, 0.0)
    return list(best.values()) or [hearsay / 2]


def _prevailing_sign(claims: Sequence[EdgeClaim]) -> Sign | None:
    signed = [claim for claim in claims if claim.sign and claim.stance is Stance.ASSERTS]

    def backing(sign: Sign) -> tuple[float, dt.date]:
        own = [claim for claim in signed if claim.sign is sign]
        return sum(_voices(own)), max((claim.date or dt.date.min for claim in own), default=dt.date.min)

    return max(Sign, key=backing) if signed else None


def _strength(agreeing: Sequence[EdgeClaim], opposing: Sequence[EdgeClaim]) -> Strength:
    sources, dissent = count_sources(agreeing), count_sources(opposing)
    if dissent and dissent >= CONTESTED_SHARE * (sources + dissent):
        return Strength.CONTESTED
    return Strength.STRONG if sources >= 3 else Strength.MODERATE if sources == 2 else Strength.HYPOTHESIS


def _confidence(edge: Edge, agreeing: Sequence[EdgeClaim], opposing: Sequence[EdgeClaim]) -> float:
    """The chance that not every voice for it is wrong, times their share of all the voices."""
    if edge.origin is Origin.IMPORT and not agreeing and not opposing:
        return edge.confidence
    floor = (
        PERSON_TRUST if edge.is_vouched_for else SUGGESTION_TRUST if edge.origin is Origin.SUGGESTION else 0
    )
    voices = [*_voices(agreeing), floor]
    if not sum(voices):
        return 0.0
    support = 1 - math.prod(1 - voice for voice in voices)
    share = sum(voices) / (sum(voices) + sum(_voices(opposing)))
    return min(CEILING, max(floor, support * share))
