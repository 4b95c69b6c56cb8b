"""Puts paths and their edges into an answer's form."""

from collections.abc import Iterable, Iterator

from becausal.reasoning.advice import phrasing
from becausal.reasoning.advice.citing import Citations
from becausal.reasoning.advice.findings import Finding
from becausal.reasoning.advice.routes import Route
from becausal.reasoning.worldmodel.strength import count_sources
from becausal.schema.advice_answer import AnswerPath, Step
from becausal.schema.worldmodel import Edge

_SHOWN = 4
_OPPOSING_SHOWN = 2


def shown_routes(finding: Finding, most: int = _SHOWN) -> list[Route]:
    """The best of each lever, and of each direction, so that no side of the argument is hidden."""
    leading = finding.verdict.leading
    if leading is None:
        return [route for route in finding.routes if not route.is_farfetched][:_OPPOSING_SHOWN]
    firsts = [reach.routes[0] for reach in finding.reaches if reach.routes]
    worth = [route for route in finding.routes if not route.is_farfetched or route.joins <= leading.joins + 1]
    agreeing = [route for route in worth if route.direction is leading.direction]
    opposing = [route for route in worth if route.direction is not leading.direction]
    chosen = [*agreeing[:1], *firsts, *agreeing[1 : most - 1], *opposing[:_OPPOSING_SHOWN]]
    return list({route.path.variables: route for route in chosen}.values())


def paths_of(
    routes: Iterable[tuple[str, Route]], citations: Citations, most: int = 3
) -> Iterator[AnswerPath]:
    """Each route comes with its outcome. The first gets the most quotes."""
    for rank, (outcome, route) in enumerate(routes):
        quotes = 1 if rank else min(most, 3 if len(route.path.edges) == 1 else 2)
        yield AnswerPath(
            text=str(route.path),
            outcome=outcome,
            direction=route.direction,
            strength=route.strength,
            confidence=round(route.path.confidence, 3),
            steps=tuple(step_of(edge, citations, quotes) for edge in route.path.edges),
        )


def step_of(edge: Edge, citations: Citations, quotes: int = 0) -> Step:
    return Step(
        **{
            name: getattr(edge, name)
            for name in ("cause", "effect", "sign", "strength", "confidence", "sources")
        },
        dissenting_sources=count_sources(edge.opposing),
        basis=phrasing.basis(edge),
        size=str(edge.size) if edge.size else None,
        citations=citations.best(edge.supporting, quotes),
        against=citations.best(edge.opposing, min(quotes, 1)),
    )
