"""The ways by which one lever reaches one outcome, and how well each is attested."""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, product

from becausal.reasoning.advice.grounding import Anchor, Term
from becausal.reasoning.advice.narrowing import is_coherent
from becausal.reasoning.worldmodel import paths
from becausal.reasoning.worldmodel.loops import cut_loops
from becausal.reasoning.worldmodel.strength import count_sources, weigh
from becausal.schema.advice_answer import Direction, PathStrength
from becausal.schema.claims import Movement, Sign, Stance
from becausal.schema.paths import CausalPath, chained
from becausal.schema.worldmodel import Edge, EdgeClaim, Origin, Strength

CREDIBLE = 2
"""Sources at a path's weakest edge. A person's word counts for as many."""
_ONE_DISSENT, _SEVERAL_DISSENT = 0.6, 0.45
"""The weight, as a share of the support's, that splits an edge: one source to one, or two to four."""
_PATHS_A_SIGN = 4


@dataclass(frozen=True)
class Route:
    path: CausalPath
    turn: Sign
    """Negative if the outcome, as it was asked about, goes against the path's own sign."""

    @property
    def direction(self) -> Direction:
        if any(map(is_split, self.path.edges)):
            return Direction.MIXED
        return direction_of(chained((self.path.sign, self.turn)))

    @property
    def joins(self) -> int:
        """How often it passes from one document's claim to another's. Each may join unlike things."""
        return max(sum(not edge.is_vouched_for for edge in self.path.edges) - 1, 0)

    @property
    def backing(self) -> float:
        """The sources of its weakest edge, less their dissent, and less one for each join after the first."""
        return min(map(_backing, self.path.edges)) - max(self.joins - 1, 0)

    @property
    def credible(self) -> bool:
        return self.backing >= CREDIBLE

    @property
    def strength(self) -> PathStrength:
        if not self.credible:
            return PathStrength.WEAK
        is_strong = all(edge.strength is Strength.STRONG for edge in self.path.edges)
        return PathStrength.STRONG if is_strong else PathStrength.MODERATE

    @property
    def is_farfetched(self) -> bool:
        return self.joins > 1 and not self.credible

    @property
    def is_reported(self) -> bool:
        """Documents tie the lever straight to the outcome, so they tell of all its paths together."""
        return len(self.path.edges) == 1 and not self.path.edges[0].is_vouched_for


@dataclass(frozen=True)
class Reach:
    """All that the model holds between one lever and one outcome."""

    lever: Term
    routes: tuple[Route, ...] = ()
    """The best attested first."""
    edges: tuple[Edge, ...] = ()
    count: int = 0
    incoherent: tuple[CausalPath, ...] = ()
    """Left out, as their claims are about different people or places."""

    def _is_own(self, route: Route) -> bool:
        return route.path.variables[0] == self.lever.anchors[0].variable

    @property
    def weighed(self) -> list[Route]:
        """The routes, with the reports about every kind of the lever and of the outcome counted together."""
        reported = [route for route in self.routes if route.is_reported]
        if len(reported) < 2:
            return list(self.routes)
        whole, own = _pooled(reported), [route for route in reported if self._is_own(route)]
        if whole.direction is Direction.MIXED and own and _pooled(own).credible:
            whole = _pooled(own)  # Its kinds may differ among themselves; the lever itself was asked about.
        return sorted([whole, *(route for route in self.routes if not route.is_reported)], key=_best_first)


def _pooled(reported: Sequence[Route]) -> Route:
    first = reported[0].path.edges[0]
    claims = [_turned(claim, route.turn) for route in reported for claim in route.path.edges[0].claims]
    return Route(
        CausalPath(edges=(weigh(Edge(cause=first.cause, effect=first.effect), claims),)), Sign.POSITIVE
    )


def direction_of(sign: Sign | None) -> Direction:
    return Direction.UNKNOWN if sign is None else Direction.UP if sign is Sign.POSITIVE else Direction.DOWN


def sign_of(movement: Movement | None) -> Sign:
    return Sign.NEGATIVE if movement is Movement.DOWN else Sign.POSITIVE


def is_split(edge: Edge) -> bool:
    """Its sources disagree too much for it to have a sign, and no person has ruled."""
    if edge.is_vouched_for or not edge.opposing:
        return False
    held = _voices(claim for claim in edge.supporting if claim.sign is edge.sign)
    against = _voices(claim for claim in edge.opposing if claim.stance is Stance.ASSERTS)
    denying = _voices(claim for claim in edge.opposing if claim.stance is Stance.DENIES)
    share = _SEVERAL_DISSENT if len(against) >= CREDIBLE else _ONE_DISSENT
    return (bool(against) and sum(against) >= share * sum(held)) or len(denying) > len(held)


def _voices(claims: Iterable[EdgeClaim]) -> list[float]:
    """For each source, the chance that its best claim was read rightly."""
    ranked = sorted(claims, key=lambda claim: claim.confidence)
    return list({claim.source_key: claim.confidence for claim in ranked if claim.source_key}.values())


def between(edges: Sequence[Edge], causes: Collection[str], effects: Collection[str]) -> list[Edge]:
    """A lever is set, so nothing leads into it. That opens loops, and their delayed edges count again."""
    free = [edge for edge in edges if edge.effect not in causes and edge.cause not in effects]
    graph = paths.digraph(free)
    inside = paths.downstream(graph, causes) & paths.upstream(graph, effects)
    within = cut_loops([edge for edge in free if edge.cause in inside and edge.effect in inside], effects)
    return paths.edges_between(within, causes, effects)


def reach(lever: Term, outcome: Term, edges: Sequence[Edge], whole_names: Collection[str]) -> Reach:
    """`whole_names` are the wordings that stand for all of a variable, not for one kind of it."""
    edges = between(edges, lever.variables, outcome.variables)
    found = sorted(candidates(lever, outcome, edges), key=_best_first)
    if any(route.is_reported for route in found):
        # A chain from one kind of the lever adds a doubt to a doubt, and there is something plainer to go by.
        own = {anchor.variable for anchor in lever.anchors if anchor.same}
        found = [route for route in found if route.is_reported or route.path.variables[0] in own or not own]
    fit = [is_coherent(route.path, whole_names) for route in found]
    coherent = tuple(compress(found, fit))
    incoherent = tuple(route.path for route, fits in zip(found, fit, strict=True) if not fits)
    return Reach(lever, coherent, tuple(edges), count_paths(lever, outcome, edges), incoherent)


def candidates(lever: Term, outcome: Term, edges: Sequence[Edge]) -> list[Route]:
    pushed = sign_of(lever.move.direction)
    return [route for pair in _pairs(lever, outcome, edges) for route in _routes(edges, *pair, pushed)]


def count_paths(lever: Term, outcome: Term, edges: Sequence[Edge]) -> int:
    return sum(
        paths.path_totals(edges, a.variable, b.variable).count for a, b in _pairs(lever, outcome, edges)
    )


def _pairs(lever: Term, outcome: Term, edges: Sequence[Edge]) -> list[tuple[Anchor, Anchor]]:
    starts, ends = {edge.cause for edge in edges}, {edge.effect for edge in edges}
    return [
        (a, b)
        for a, b in product(lever.anchors, outcome.anchors)
        if a.variable in starts and b.variable in ends
    ]


def _routes(edges: Sequence[Edge], cause: Anchor, effect: Anchor, pushed: Sign) -> Iterator[Route]:
    """The surest of each sign; and of the credible apart, which many weak ones could crowd out."""
    turn = chained((pushed, cause.polarity, effect.polarity)) or Sign.POSITIVE
    credible = [edge for edge in edges if _backing(edge) >= CREDIBLE]
    found = {
        path.variables: path
        for among, sign in product((edges, credible), (*Sign, None))
        for path in paths.strongest_paths(among, cause.variable, effect.variable, _PATHS_A_SIGN, sign)
    }
    direct = (CausalPath(edges=(edge,)) for edge in edges if edge.ends == (cause.variable, effect.variable))
    return (Route(path, turn) for path in (found | {path.variables: path for path in direct}).values())


def _backing(edge: Edge) -> float:
    if edge.origin is Origin.IDENTITY:
        return math.inf
    if edge.is_vouched_for:
        return max(edge.sources, CREDIBLE)
    # A split edge is well attested as a link; it is its sign that is in doubt.
    return (
        edge.sources
        if is_split(edge)
        else max(edge.sources - count_sources(edge.opposing), min(edge.sources, 1))
    )


def _best_first(route: Route) -> tuple[bool, bool, float, float]:
    return not route.credible, not route.is_reported, -round(route.path.confidence, 2), -route.backing


def _turned(claim: EdgeClaim, turn: Sign) -> EdgeClaim:
    return claim.model_copy(update={"sign": chained((claim.sign, turn))})
