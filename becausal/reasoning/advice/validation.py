"""The validation specialist: whether newer documents, or the passing of time, undermine an answer."""

import datetime as dt
from collections.abc import Iterator

from becausal.reasoning.advice import phrasing
from becausal.reasoning.advice.findings import Analysis, Clash, Finding, Gathered, Sighting, Validation
from becausal.reasoning.advice.freshness import confounders_of, newest_evidence, rival_levers
from becausal.reasoning.advice.grounding import content_words
from becausal.reasoning.advice.narrowing import is_about
from becausal.reasoning.advice.routes import between, direction_of, sign_of
from becausal.reasoning.worldmodel.paths import strongest_paths
from becausal.schema.advice_answer import ConflictKind
from becausal.schema.claims import Stance
from becausal.schema.paths import chained
from becausal.schema.worldmodel import Edge, EdgeClaim, Origin, WorldModel

_DROWNED = 10
"""An edge with this many sources for each new dissent is not shaken by it."""
_QUOTES = 3
_MOST_MINOR = 4


def validate(analysis: Analysis, gathered: Gathered, stale_days: int) -> Validation:
    if analysis.model is None:
        return Validation()
    found = [*_contradictions(analysis, gathered), *_withdrawals(analysis)]
    if analysis.question.kind.looks_forward:
        found += [_moved(each, analysis, analysis.model) for each in gathered.sightings]
    minor = [clash for clash in found if not clash.critical][:_MOST_MINOR]
    critical = [clash for clash in found if clash.critical]
    return Validation((*critical, *minor), _staleness(analysis, analysis.model, stale_days))


def _contradictions(analysis: Analysis, gathered: Gathered) -> Iterator[Clash]:
    deciding, about = {edge.ends for edge in analysis.deciding}, analysis.question.about
    for edge in analysis.edges:
        fresh = [c for c in gathered.fresh_claims.get(edge.ends, ()) if about is None or is_about(c, about)]
        if edge.origin is Origin.IDENTITY or not (against := [c for c in fresh if _contradicts(c, edge)]):
            continue
        weighed = {claim.evidence.quote for claim in edge.claims}
        unseen = {c.source_key or c.document_id for c in against if c.evidence.quote not in weighed}
        agreeing = {c.source_key for c in fresh if c.sign is edge.sign and c.evidence.quote not in weighed}
        shaken = len(unseen) >= max(len(agreeing), 1) and len(unseen) * _DROWNED > edge.sources
        which = "Evidence that the model has not seen" if unseen else "Recent evidence, already in the model,"
        text = f"{which} contradicts {edge}."
        quotes = tuple(claim.evidence for claim in against[:_QUOTES])
        yield Clash(ConflictKind.CONTRADICTION, shaken and edge.ends in deciding, text, edge.ends, quotes)


def _contradicts(claim: EdgeClaim, edge: Edge) -> bool:
    return claim.stance is Stance.DENIES or (edge.sign is not None and claim.sign is edge.sign.flipped())


def _withdrawals(analysis: Analysis) -> Iterator[Clash]:
    """It matters most when nothing else is left to answer from."""
    for edge in analysis.withdrawn:
        text = f"Every document behind {edge} has been changed or forgotten, so it was not used."
        yield Clash(ConflictKind.WITHDRAWN, not analysis.deciding or edge.sources > 1, text, edge.ends)


def _moved(sighting: Sighting, analysis: Analysis, model: WorldModel) -> Clash:
    name, kind = sighting.variable, ConflictKind.CONFOUNDER_MOVED
    is_rival = content_words(name) in map(content_words, rival_levers(analysis))
    if is_rival and any(lever.move.direction is not sighting.movement for lever in analysis.levers):
        critical, why = True, "the opposite of this move, so past responses may not hold"
    elif is_rival:
        critical, why = False, "in step with this move"
    elif name in confounders_of(analysis):
        critical, why = True, "which acts on both the lever and the outcome, so past responses may not hold"
    else:
        kind, critical = ConflictKind.OTHER_CAUSE_MOVED, False
        why = f"which {_consequence(sighting, analysis, model)} whatever is decided"
    day = sighting.evidence.date
    document = f"A document of {day.day} {day:%B %Y}" if day else "A new document"
    text = f"{document} reports {phrasing.a_move(name, sighting.movement)}, {why}."
    return Clash(kind, critical, text, (name,), (sighting.evidence,))


def _consequence(sighting: Sighting, analysis: Analysis, model: WorldModel) -> str:
    for outcome in dict.fromkeys(edge.effect for edge in reversed(analysis.deciding)):
        edges = between(model.edges, [sighting.variable], [outcome])
        for path in strongest_paths(edges, sighting.variable, outcome, top=1):
            if way := direction_of(chained((path.sign, sign_of(sighting.movement)))).movement:
                return f"tends to {phrasing.verb(way)} {outcome}"
    return "may move the outcome"


def _last_confirmed(finding: Finding) -> dt.date | None:
    """Reports of one effect confirm each other, but a path is as old as its oldest edge."""
    leading = finding.verdict.leading
    if leading is None:
        return None
    edges, pick = (finding.deciding, max) if leading.is_reported else (leading.path.edges, min)
    days = [edge.last_evidence for edge in edges if edge.last_evidence]
    return pick(days) if days else None


def _staleness(analysis: Analysis, model: WorldModel, days: int) -> str | None:
    if not analysis.deciding:
        return None
    confirmed = [day for day in map(_last_confirmed, analysis.findings) if day]
    today, last = analysis.now.date(), min(confirmed, default=newest_evidence(analysis))
    if last and (age := (today - last).days) > days:
        return f"It relies on evidence last confirmed in {last:%B %Y}, {phrasing.span_of(age)} ago."
    if model.approved_at and (age := (today - model.approved_at.date()).days) > days:
        return f"{model.version} was approved {phrasing.span_of(age)} ago."
    return None
