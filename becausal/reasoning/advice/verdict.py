"""Decides an outcome's direction, and how sure that is. Nothing here looks at wording or at a store."""

from collections.abc import Sequence
from dataclasses import dataclass

from becausal.reasoning.advice.routes import Route
from becausal.schema.advice_answer import Confidence, Direction, PathStrength
from becausal.schema.worldmodel import Origin, Strength

WELL_REPORTED = 4
"""Sources that report the whole effect. So many can overrule an opposing path, which is one part of it."""
FAINTEST = 0.1
"""Under this confidence, a chain of single sources is a guess."""
_RIVAL_SHARE = 0.5
_BY_STRENGTH = {
    PathStrength.STRONG: Confidence.HIGH,
    PathStrength.MODERATE: Confidence.MEDIUM,
    PathStrength.WEAK: Confidence.LOW,
}


@dataclass(frozen=True)
class Verdict:
    direction: Direction = Direction.UNKNOWN
    confidence: Confidence = Confidence.LOW
    leading: Route | None = None
    against: tuple[Route, ...] = ()
    """Routes that go, or may go, another way than the leading one."""


def least(*confidences: Confidence) -> Confidence:
    return min(confidences, key=list(Confidence).index)


def decide(routes: Sequence[Route], *, crowded: bool = False) -> Verdict:
    """From signs alone. `routes` are of one lever, the best attested first.

    In a `crowded` model some chain joins nearly any two variables, so chains count for less than reports.
    """
    telling = [
        route
        for route in routes
        if route.direction is not Direction.UNKNOWN and (route.credible or route.path.confidence >= FAINTEST)
    ]
    if not telling or (crowded and telling[0].joins and not telling[0].credible):
        return Verdict()
    leading = telling[0]
    against = tuple(
        route
        for route in telling[1:]
        if route.direction is not leading.direction
        and (not route.is_farfetched or route.joins <= leading.joins + 1)
    )
    if leading.direction is Direction.MIXED or any(_vetoes(route, leading, crowded) for route in against):
        return Verdict(Direction.MIXED, Confidence.LOW, leading, against)
    return Verdict(leading.direction, _confidence(leading, against), leading, against)


def _vetoes(route: Route, leading: Route, crowded: bool) -> bool:
    if not leading.credible:
        return route.path.confidence >= _RIVAL_SHARE * leading.path.confidence
    if route.direction is Direction.MIXED and route.joins:
        return False  # It may go either way, which is a risk and no evidence against.
    if crowded and route.is_reported:
        return True  # What a document saw outweighs what a chain implies.
    if crowded and leading.is_reported:
        return route.credible and route.joins <= 1 and route.backing >= leading.path.edges[0].sources
    thinner = route.joins > 1 or leading.backing >= 2 * route.backing
    return route.credible and not (leading.is_reported and leading.backing >= WELL_REPORTED and thinner)


def _confidence(leading: Route, against: Sequence[Route]) -> Confidence:
    edges = leading.path.edges
    if against and all(edge.origin is Origin.IDENTITY for edge in edges):
        return Confidence.LOW  # Arithmetic holds only while the other terms stand still.
    if any(edge.strength is Strength.CONTESTED for edge in edges):
        return Confidence.MEDIUM if leading.backing >= WELL_REPORTED else Confidence.LOW
    doubted = any(route.credible or leading.backing < WELL_REPORTED for route in against)
    return least(_BY_STRENGTH[leading.strength], Confidence.MEDIUM if doubted else Confidence.HIGH)


def together(verdicts: Sequence[Verdict]) -> Verdict:
    """Several levers at once. One that the model is silent on leaves the others' direction in doubt."""
    known = [verdict for verdict in verdicts if verdict.leading]
    if not known:
        return Verdict()
    first = known[0]
    rivals = (v.leading for v in known if v.leading and v.direction is not first.direction)
    against = (*rivals, *(route for verdict in known for route in verdict.against))
    if len({verdict.direction for verdict in known}) > 1:
        return Verdict(Direction.MIXED, Confidence.LOW, first.leading, against)
    return Verdict(
        first.direction, least(*(verdict.confidence for verdict in verdicts)), first.leading, against
    )
