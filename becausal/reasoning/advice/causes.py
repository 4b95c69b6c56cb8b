"""Answers the questions that start from an outcome: what causes it, why it moved, and how to move it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from becausal.reasoning.advice import phrasing
from becausal.reasoning.advice.citing import Citations
from becausal.reasoning.advice.findings import Analysis, CauseOnRecord, Gathered, Sighting
from becausal.reasoning.advice.phrasing import listing, sentence
from becausal.reasoning.advice.routes import Route, sign_of
from becausal.reasoning.advice.verdict import decide
from becausal.schema.advice import QuestionKind
from becausal.schema.advice_answer import Cause, Confidence, Direction
from becausal.schema.claims import Movement, Sign
from becausal.schema.paths import chained
from becausal.schema.worldmodel import EdgeClaim

MOST_CAUSES = 10
_NAMED = 3
_SIGNS = {Direction.UP: Sign.POSITIVE, Direction.DOWN: Sign.NEGATIVE}


@dataclass(frozen=True)
class Suspect:
    kind: str
    count: int
    counted: str
    sign: Sign | None
    claims: tuple[EdgeClaim, ...]
    route: Route | None = None
    """None until a model that holds it is approved."""
    controllable: bool = False
    seen: Sighting | None = None


def suspects(analysis: Analysis, gathered: Gathered) -> list[Suspect]:
    """The approved causes and those merely on record, each once, in the order that the question calls for."""
    best: dict[str, Route] = {}
    for route in analysis.drivers:
        best.setdefault(route.path.variables[0], route)
    counted = [_on_record(cause, list(best.values())) for cause in gathered.causes]
    covered = {claim.evidence.id for each in counted if each.route for claim in each.claims}
    placed = {each.route.path.variables[0] for each in counted if each.route}
    rest = [_approved(route) for name, route in best.items() if name not in placed]
    rest = [
        each for each in rest if not each.claims or any(c.evidence.id not in covered for c in each.claims)
    ]
    found = [_in_context(each, analysis, gathered) for each in (*counted, *rest)]
    return sorted(found, key=lambda each: _rank(each, analysis))[:MOST_CAUSES]


def _on_record(cause: CauseOnRecord, routes: Sequence[Route]) -> Suspect:
    quoted = {claim.evidence.id for claim in cause.edge.supporting}

    def overlap(route: Route) -> float:
        own = {claim.evidence.id for claim in route.path.edges[0].supporting}
        return (route.path.variables[0] == cause.kind) + len(own & quoted) / max(len(own | quoted), 1)

    route = max((route for route in routes if overlap(route) > 0.5), key=overlap, default=None)
    if route is None:
        return Suspect(cause.kind, cause.count, cause.counted, cause.edge.sign, cause.edge.supporting)
    # The sign is the model's, so it goes with the model's name.
    name = route.path.variables[0]
    return Suspect(
        name, cause.count, cause.counted, _SIGNS.get(route.direction), cause.edge.supporting, route
    )


def _approved(route: Route) -> Suspect:
    first = route.path.edges[0]
    return Suspect(
        first.cause, first.sources, "document", _SIGNS.get(route.direction), first.supporting, route
    )


def _in_context(suspect: Suspect, analysis: Analysis, gathered: Gathered) -> Suspect:
    variable = analysis.model.variable(suspect.kind) if analysis.model and suspect.route else None
    seen = next((each for each in gathered.sightings if each.variable == suspect.kind), None)
    return replace(suspect, controllable=bool(variable and variable.controllable), seen=seen)


def _rank(suspect: Suspect, analysis: Analysis) -> tuple[bool, bool, int, bool]:
    kind = analysis.question.kind
    first = (
        suspect.controllable
        if kind is QuestionKind.HOW
        else kind is QuestionKind.WHY and _fits(suspect, analysis)
    )
    useless = kind is not QuestionKind.WHAT_CAUSES and suspect.sign is None
    return not first, useless, -suspect.count, suspect.route is None


def aim_of(analysis: Analysis) -> Movement | None:
    """The movement to explain, or to bring about."""
    finding = analysis.findings[0]
    wished = finding.good if analysis.question.kind is QuestionKind.HOW else None
    return finding.outcome.move.direction or wished


def _needed(suspect: Suspect, analysis: Analysis) -> Movement | None:
    """Which way the cause must go for the outcome to go as it was asked about."""
    sign = chained((suspect.sign, sign_of(aim_of(analysis))))
    return None if sign is None else Movement.UP if sign is Sign.POSITIVE else Movement.DOWN


def _fits(suspect: Suspect, analysis: Analysis) -> bool:
    return bool(suspect.seen and suspect.seen.movement is _needed(suspect, analysis))


def cause_of(suspect: Suspect, analysis: Analysis, citations: Citations, rank: int) -> Cause:
    is_why = analysis.question.kind is QuestionKind.WHY
    seen = suspect.seen if is_why else None
    notes = (
        [phrasing.through(suspect.route.path)] if suspect.route and len(suspect.route.path.edges) > 1 else []
    )
    if seen:
        fit = "which fits" if _fits(suspect, analysis) else "which does not explain this"
        notes.append(f"{phrasing.a_move(seen.variable, seen.movement)} was lately reported, {fit}")
    kinds = dict.fromkeys(
        claim.cause for claim in suspect.claims if claim.cause.casefold() != suspect.kind.casefold()
    )
    quotes = citations.best(suspect.claims, 2 if rank < _NAMED else 1)
    return Cause(
        **{name: getattr(suspect, name) for name in ("kind", "count", "counted", "sign", "controllable")},
        reviewed=suspect.route is not None,
        examples=tuple(kinds)[:_NAMED],
        note=sentence("; ".join(notes)) if notes else None,
        citations=(*quotes, *citations.cite([seen.evidence] if seen else [])),
    )


def conclusion(found: Sequence[Suspect], analysis: Analysis) -> tuple[Direction, Confidence, str]:
    """The direction is that of the outcome under the approved causes, moved as the question needs."""
    approved = [each.route for each in found if each.route]
    ways = {route.direction for route in approved} - {Direction.UNKNOWN}
    if not ways:
        return Direction.UNKNOWN, Confidence.LOW, "No approved model holds these causes."
    aim = aim_of(analysis)
    direction = Direction(aim.value) if aim else ways.pop() if len(ways) == 1 else Direction.MIXED
    sure, first = decide(approved[:1]).confidence, approved[0].path.edges[0]
    reason = f"The first approved cause, {first.cause}: {phrasing.basis(first)}."
    if analysis.question.kind is QuestionKind.WHY and not _fits(found[0], analysis):
        return direction, Confidence.LOW, f"{reason} No recent document shows which cause moved this time."
    return direction, sure, reason


def advice(found: Sequence[Suspect], analysis: Analysis) -> str:
    name, kind, aim = analysis.findings[0].name, analysis.question.kind, aim_of(analysis)
    unreviewed = (
        ""
        if any(each.route for each in found)
        else " These are unreviewed claims; no approved model holds them."
    )
    signed = [(each, way) for each in found if (way := _needed(each, analysis))]
    approved = [(each, way) for each, way in signed if each.route] or signed
    if kind is QuestionKind.HOW and signed:
        ours = [(each, way) for each, way in approved if each.controllable]
        acts = listing(f"{phrasing.verb(way)} {each.kind}" for each, way in (ours or approved)[:_NAMED])
        caveat = "" if ours else " None is marked as controllable, so judge which are yours to move."
        return sentence(f"to {phrasing.verb(aim)} {name}, {acts}") + caveat + unreviewed
    if kind is QuestionKind.WHY and signed and aim:
        fitting = [(each, way) for each, way in signed if _fits(each, analysis)]
        moves = listing(
            (phrasing.a_move(each.kind, way) for each, way in (fitting or approved)[:_NAMED]),
            "and" if fitting else "or",
        )
        moved = phrasing.a_move(name, aim)
        lead = (
            f"the likeliest reason for {moved} is {moves}, as lately reported"
            if fitting
            else f"to explain {moved}, look first for {moves}"
        )
        return sentence(lead) + unreviewed
    tallies = (
        f"{each.kind} ({phrasing.counted(each.count, each.counted)})" if each.count else each.kind
        for each in found[:_NAMED]
    )
    return sentence(f"what moves {name}, by how often it is reported: {listing(tallies)}") + unreviewed
