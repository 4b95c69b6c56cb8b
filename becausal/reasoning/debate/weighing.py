"""Weighs one step's leads within its share of the budget."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from becausal.ingest.claims.keyless import load_reader
from becausal.reasoning.debate import signs
from becausal.reasoning.debate.framing import Motion
from becausal.reasoning.debate.inferring import infer
from becausal.reasoning.debate.judging import Judgement, Lead, judge, read_lead
from becausal.schema.base import stable_id
from becausal.schema.research import Finding, Side
from becausal.workspace import Workspace

_MOST_READ = 80
"""Sentences of one reply that the tagger reads, to choose those that NLI will."""


class Weighed(NamedTuple):
    findings: list[Finding]
    evidence_ids: list[str]
    """Of the quotes that NLI read for the first time."""
    pointing: dict[Side, int]
    """How many of all the leads point each way by sign, weighed or not."""


def on_topic(leads: Iterable[Lead], motion: Motion) -> list[Lead]:
    distinct: dict[str, Lead] = {}
    for lead in leads:
        distinct.setdefault(lead.evidence.id, lead)
    # One that calls the lever by another name is known only by its claims, so it is read if there is room.
    ordered = sorted(distinct.values(), key=lambda lead: not signs.names_lever(lead.evidence.quote, motion))
    chosen = ordered[:_MOST_READ]
    readings = load_reader().read([lead.evidence.quote for lead in chosen]) if chosen else []
    read = (read_lead(lead, reading.claims, motion) for lead, reading in zip(chosen, readings, strict=True))
    return [lead for lead in read if lead]


def weigh(
    ws: Workspace,
    inquiry_id: str,
    motion: Motion,
    side: Side,
    leads: Sequence[Lead],
    most: int,
    seen: Collection[str],
) -> Weighed:
    """`side` only chooses what is read first. A quote that was `seen` before is free, as NLI remembers it."""

    def promise(lead: Lead) -> tuple[int, int]:
        bearing = lead.likely_bearing
        return 1 if bearing is None else 0 if motion.side_of(bearing) is side else 2, -lead.closeness

    readable = [lead for lead in leads if lead.likely_bearing is not None or lead.closeness == 2]
    free = [lead for lead in readable if lead.recorded or lead.evidence.id in seen]
    new = sorted((lead for lead in readable if lead not in free), key=promise)[:most]
    judged = ((lead, judge(lead, motion, partial(infer, ws))) for lead in (*free, *new))
    sides = [motion.side_of(lead.likely_bearing) for lead in leads if lead.likely_bearing is not None]
    return Weighed(
        [_finding(inquiry_id, motion, lead, judgement) for lead, judgement in judged if judgement],
        [lead.evidence.id for lead in new],
        {each: sides.count(each) for each in Side},
    )


def _finding(inquiry_id: str, motion: Motion, lead: Lead, judgement: Judgement) -> Finding:
    return Finding(
        id=stable_id("finding", inquiry_id, lead.evidence.id),
        side=motion.side_of(judgement.bearing),
        evidence=lead.evidence,
        reason=judgement.reason,
        strength=round(judgement.strength, 3),
        topic=judgement.topic,
        effect=judgement.effect,
    )
