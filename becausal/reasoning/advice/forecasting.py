"""What known sizes add to an outcome's verdict: an estimate, other sizes to compare, and the break-even."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from becausal.reasoning.advice.grounding import Term
from becausal.reasoning.advice.routes import Reach, Route, direction_of, sign_of
from becausal.reasoning.advice.sizes import Mechanics, exactly, zero_of
from becausal.reasoning.advice.verdict import Verdict, decide, least
from becausal.schema.advice import PERCENT
from becausal.schema.advice_answer import Confidence, Direction, Estimate
from becausal.schema.claims import Sign
from becausal.schema.paths import chained
from becausal.schema.worldmodel import Edge, Identity, Origin

_NOTHING = 1e-9
_LARGEST_RISE = 100.0


class BreakEven(NamedTuple):
    """If `variable` moved by this much, the outcome would not move."""

    variable: str
    change: Estimate


@dataclass(frozen=True)
class Forecast:
    variable: str
    levers: dict[str, Estimate]
    as_asked: bool
    """Otherwise the question's sizes were missing or of no use, and these are changes of one."""
    changes: dict[str, Estimate]
    edges: tuple[Edge, ...]
    """Those that carried a number."""
    unsized: tuple[Route, ...]
    compounded: Estimate
    scenarios: tuple[tuple[Estimate, Estimate], ...]
    """Sizes of the first lever, each with its outcome."""
    break_even: tuple[BreakEven, ...]
    turns_at: Estimate | None
    """The size of the first lever at which the outcome's direction changes."""

    @property
    def estimate(self) -> Estimate:
        return self.changes[self.variable]

    @property
    def is_arithmetic(self) -> bool:
        """Only identities carried it, so it assumes that nothing responds."""
        return all(edge.origin is Origin.IDENTITY for edge in self.edges)


def forecast(
    outcome: Term, reaches: Sequence[Reach], identities: Sequence[Identity], compare: Sequence[float]
) -> Forecast | None:
    """None unless a number gets from a lever to the outcome."""
    edges = list({edge.ends: edge for reach in reaches for edge in reach.edges}.values())
    if outcome.exact is None or not any(edge.size or edge.origin is Origin.IDENTITY for edge in edges):
        return None
    target, mechanics = outcome.exact.variable, Mechanics(edges, identities)
    for levers, as_asked in _trials([reach.lever for reach in reaches if reach.routes]):
        if target not in (projection := mechanics.project(levers)).changes:
            continue
        trial = _Trial(mechanics, levers, target)
        routes = [route for reach in reaches for route in reach.routes]
        return Forecast(
            variable=target,
            levers=levers,
            as_asked=as_asked,
            changes=projection.changes,
            edges=tuple(edge for edge in edges if edge.ends in projection.used),
            unsized=tuple(
                r for r in routes if any(edge.ends not in projection.used for edge in r.path.edges)
            ),
            compounded=Mechanics(edges, identities, compounding=True).project(levers).changes[target],
            scenarios=trial.scenarios(compare, as_asked),
            break_even=tuple(trial.break_evens(routes)),
            turns_at=trial.turning_point(),
        )
    return None


def with_sizes(by_signs: Verdict, found: Forecast, routes: Sequence[Route], polarity: Sign) -> Verdict:
    """Sizes settle the paths that have them. A credible path without them can still undo the result."""
    if (found.is_arithmetic and found.unsized) or by_signs.leading is None:
        return by_signs
    estimate = found.estimate
    sign = Sign.POSITIVE if estimate.low > _NOTHING else Sign.NEGATIVE if estimate.high < -_NOTHING else None
    direction = direction_of(chained((sign, polarity))) if sign else Direction.MIXED
    sized = [route for route in routes if route not in found.unsized]
    leading = next((route for route in sized if route.direction is direction), None)
    against = tuple(route for route in found.unsized if route.direction not in (direction, Direction.UNKNOWN))
    if leading is None or any(route.credible for route in against):
        others = tuple(
            r for r in routes if r.direction not in (by_signs.leading.direction, Direction.UNKNOWN)
        )
        return Verdict(Direction.MIXED, Confidence.LOW, by_signs.leading, others)
    ceiling = Confidence.MEDIUM if against else Confidence.HIGH
    return Verdict(
        direction, least(ceiling, *(decide([route]).confidence for route in sized)), leading, against
    )


def _trials(levers: Sequence[Term]) -> Iterator[tuple[dict[str, Estimate], bool]]:
    """The sizes asked about; or, for one lever, a change of one, which still shows the direction."""
    named = [(term.move, anchor) for term in levers if (anchor := term.exact)]
    ways = {
        anchor.variable: 1 if sign_of(move.direction) is anchor.polarity else -1 for move, anchor in named
    }
    # 8% more retention is not 8% less churn, so a size does not pass to an opposite.
    asked = {
        anchor.variable: exactly(
            max(ways[anchor.variable] * move.size, -100 if move.unit == PERCENT else -1e300), move.unit
        )
        for move, anchor in named
        if move.size and anchor.polarity is Sign.POSITIVE
    }
    if asked:
        yield asked, True
    if len(levers) == 1:
        for unit in (PERCENT, "unit"):
            yield {name: exactly(way, unit) for name, way in ways.items()}, False


@dataclass(frozen=True)
class _Trial:
    mechanics: Mechanics
    levers: dict[str, Estimate]
    target: str

    @property
    def _first(self) -> tuple[str, Estimate]:
        return next(iter(self.levers.items()))

    def _with(self, variable: str, change: Estimate) -> Estimate:
        return self.mechanics.project(self.levers | {variable: change}).changes[self.target]

    def scenarios(self, compare: Sequence[float], as_asked: bool) -> tuple[tuple[Estimate, Estimate], ...]:
        lever, asked = self._first
        way, size = (1 if asked.value > 0 else -1), abs(asked.value)
        if not (as_asked or compare):
            return ()
        sizes = {*compare, *([size] if as_asked else [])} if compare else {size / 2, size, size * 1.5}
        possible = (way * each for each in sorted(sizes) if asked.unit != PERCENT or way * each >= -100)
        return tuple((move := exactly(each, asked.unit), self._with(lever, move)) for each in possible)

    def break_evens(self, routes: Sequence[Route]) -> Iterator[BreakEven]:
        """For the other terms of the outcome's identity, or else for what the opposing paths go through."""
        identity = self.mechanics.identities.get(self.target)
        opposed = {Direction.UP, Direction.DOWN} <= {route.direction for route in routes}
        through = [route.path.variables[-2] for route in routes if opposed]
        projected = self.mechanics.project(self.levers).changes
        for name in dict.fromkeys((*identity.terms, *identity.inverse) if identity else through):
            unit = projected.get(name, projected[self.target]).unit
            span = (-99.9, 1e4) if unit == PERCENT else (-1e12, 1e12)
            if name not in self.levers and (found := self._zero(name, unit, *span)):
                yield BreakEven(name, found)

    def turning_point(self) -> Estimate | None:
        lever, asked = self._first
        far = _LARGEST_RISE if asked.value > 0 else -99.0
        return self._zero(lever, PERCENT, far / 1000, far) if asked.unit == PERCENT else None

    def _zero(self, variable: str, unit: str | None, low: float, high: float) -> Estimate | None:
        found = zero_of(lambda amount: self._with(variable, exactly(amount, unit)).value, low, high)
        return None if found is None else exactly(found, unit)
