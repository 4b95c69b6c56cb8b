"""The causes of an outcome, approved or merely on record, in the order that a question calls for."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, replace

from becausal.reasoning.advice.constraints import check
from becausal.reasoning.advice.findings import Analysis, CauseOnRecord, Gathered, Option, Sighting
from becausal.reasoning.advice.routes import Route, sign_of
from becausal.schema.advice import QuestionKind
from becausal.schema.advice_answer import Direction, Standing
from becausal.schema.claims import Movement, Sign
from becausal.schema.paths import chained
from becausal.schema.worldmodel import EdgeClaim

MOST_CAUSES = 10
_LATELY = dt.timedelta(days=120)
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
    option: Option | None = None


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
    lately = (analysis.now - _LATELY).date()
    sighted = (each for each in gathered.sightings if each.variable == suspect.kind)
    seen = next((each for each in sighted if (each.evidence.date or lately) >= lately), None)
    option = analysis.options.get(suspect.kind) if suspect.route else None
    sign = _SIGNS.get(option.when_raised.verdict.direction) if option else suspect.sign
    return replace(
        suspect, controllable=bool(variable and variable.controllable), seen=seen, option=option, sign=sign
    )


def _rank(suspect: Suspect, analysis: Analysis) -> tuple[int, ...]:
    kind, unreviewed = analysis.question.kind, suspect.route is None
    if kind is QuestionKind.WHAT_CAUSES:
        return -suspect.count, unreviewed
    first = suspect.controllable if kind is QuestionKind.HOW else fits(suspect, analysis)
    return suspect.sign is None, bool(broken(suspect)), not first, unreviewed, -suspect.count


def broken(suspect: Suspect) -> list[str]:
    checks = map(check, suspect.option.limits if suspect.option else ())
    return [each.constraint for each in checks if each.standing is Standing.BROKEN]


def aim_of(analysis: Analysis) -> Movement | None:
    """The movement to explain, or to bring about."""
    finding = analysis.findings[0]
    wished = finding.good if analysis.question.kind is QuestionKind.HOW else None
    return finding.outcome.move.direction or wished


def needed(suspect: Suspect, analysis: Analysis) -> Movement | None:
    """Which way the cause must go for the outcome to go as it was asked about."""
    sign = chained((suspect.sign, sign_of(aim_of(analysis))))
    return None if sign is None else Movement.UP if sign is Sign.POSITIVE else Movement.DOWN


def fits(suspect: Suspect, analysis: Analysis) -> bool:
    return bool(suspect.seen and suspect.seen.movement is needed(suspect, analysis))
