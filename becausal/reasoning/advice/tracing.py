"""Follows a question's levers through one model to an outcome, or an outcome back to its causes."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from becausal.reasoning.advice import routes
from becausal.reasoning.advice.findings import Finding
from becausal.reasoning.advice.forecasting import forecast, with_sizes
from becausal.reasoning.advice.grounding import Term, of_variable
from becausal.reasoning.advice.narrowing import Focus, is_about, is_withdrawn, narrowed
from becausal.reasoning.advice.routes import Reach, Route
from becausal.reasoning.advice.verdict import decide, least, together
from becausal.reasoning.worldmodel import paths
from becausal.reasoning.worldmodel.adjustment import adjustment_set, confounders
from becausal.reasoning.worldmodel.loops import loops
from becausal.reasoning.worldmodel.wording import desirable
from becausal.schema.advice import Question, QuestionKind
from becausal.schema.advice_answer import Adjustment, Confidence
from becausal.schema.claims import Movement, Sign
from becausal.schema.paths import CausalPath, Loop
from becausal.schema.worldmodel import Edge, Ends, WorldModel

_LOOSE_MATCH = 0.76
_MOST_LOOPS = 3
_CROWDED = 100
"""Edges, in a model or in a slice."""


class Tracer:
    def __init__(
        self, model: WorldModel, question: Question, with_claims: Callable[[Sequence[Edge]], list[Edge]]
    ) -> None:
        self._model, self._question, self._with_claims = model, question, with_claims
        self._cited: dict[Ends, Edge] = {}

    @property
    def withdrawn(self) -> tuple[Edge, ...]:
        """Of the edges that were looked at."""
        return tuple(filter(is_withdrawn, self._cited.values()))

    def finding(self, levers: Sequence[Term], outcome: Term) -> Finding:
        outcome = replace(outcome, anchors=tuple(a for a in outcome.anchors if a.same) or outcome.anchors)
        set_by_us = {lever.exact.variable for lever in levers if lever.exact}
        reaches = tuple(self._reach(lever, outcome, set_by_us) for lever in levers)
        verdict = together(
            [decide(reach.weighed, crowded=len(self._model.edges) > _CROWDED) for reach in reaches]
        )
        sized = forecast(outcome, reaches, self._model.identities, self._question.compare)
        if sized and outcome.exact:
            found = [route for reach in reaches for route in reach.routes]
            verdict = with_sizes(verdict, sized, found, outcome.exact.polarity)
        finding = Finding(outcome, verdict, reaches, sized, self.good(outcome))
        doubts = tuple(self._doubts(finding))
        sure = least(verdict.confidence, Confidence.LOW if doubts else Confidence.HIGH)
        return replace(finding, verdict=replace(verdict, confidence=sure), doubts=doubts)

    def in_context(self, finding: Finding) -> Finding:
        """With the confounders of each lever, and the loops that the leading path is part of."""
        leading = [reach.routes[0].path for reach in finding.reaches if reach.routes]
        passed = {edge.ends for path in leading for edge in path.edges}
        touched = (loop for loop in self._loops if not passed.isdisjoint(e.ends for e in loop.edges))
        adjustments = tuple(self._adjustment(path.variables[0], path.variables[-1]) for path in leading)
        return replace(finding, adjustments=adjustments, loops=tuple(touched)[:_MOST_LOOPS])

    def drivers(self, outcome: Term) -> list[Route]:
        """Each direct cause; and each cause further back that a reviewer marked as controllable."""
        anchors = tuple(anchor for anchor in outcome.anchors if anchor.same) or outcome.anchors
        outcome = replace(outcome, anchors=anchors)
        into = [edge for edge in self._model.edges if edge.effect in outcome.variables]
        polarity = {anchor.variable: anchor.polarity for anchor in anchors}
        direct = [
            Route(CausalPath(edges=(edge,)), polarity[edge.effect])
            for edge in self._fitted(into, None, outcome)
            if edge.cause not in polarity
        ]
        ours = [of_variable(variable) for variable in self._model.variables if variable.controllable]
        further = (route for lever in ours for route in self._reach(lever, outcome, ()).routes[:3])
        found = {route.path.variables: route for route in (*direct, *further)}
        return sorted(found.values(), key=lambda route: (-route.backing, -route.path.confidence))

    def good(self, outcome: Term) -> Movement | None:
        """The question's own aim, or else the reviewer's, or else what goes without saying."""
        if self._question.kind in (QuestionKind.SHOULD_WE, QuestionKind.HOW) and outcome.move.direction:
            return outcome.move.direction
        anchor = outcome.exact
        variable = self._model.variable(anchor.variable) if anchor else None
        if anchor is None or variable is None or variable.good is None:
            return desirable(outcome.move.phrase)
        return variable.good if anchor.polarity is Sign.POSITIVE else variable.good.flipped()

    def _reach(self, lever: Term, outcome: Term, set_by_us: Collection[str]) -> Reach:
        lever = self._distinct(lever, outcome)
        outcome = replace(
            outcome, anchors=tuple(a for a in outcome.anchors if a.variable not in lever.variables)
        )
        free = [edge for edge in self._model.edges if edge.effect not in set_by_us]
        inside = routes.between(free, lever.variables, outcome.variables)
        if (
            len(inside) <= _CROWDED // 2
            or self._focus(lever, outcome) != Focus()
            or any(e.size for e in inside)
        ):
            return routes.reach(lever, outcome, self._fitted(inside, lever, outcome), self._whole_names)
        # Reading every claim of a large slice is slow, and only its best paths can decide.
        best = {
            edge.ends: edge
            for route in routes.candidates(lever, outcome, inside)
            for edge in route.path.edges
        }
        found = routes.reach(
            lever, outcome, self._fitted(list(best.values()), lever, outcome), self._whole_names
        )
        return replace(found, count=routes.count_paths(lever, outcome, inside))

    @cached_property
    def _loops(self) -> list[Loop]:
        return loops(self._model.edges)

    @cached_property
    def _whole_names(self) -> set[str]:
        variables = self._model.variables
        members = (member.name for each in variables for member in each.members if not member.narrower)
        return {*members, *(each.name for each in variables)}

    def _distinct(self, lever: Term, outcome: Term) -> Term:
        """Kinds of a lever speak for it, unless the question or the model means that very variable."""
        taken = {anchor.variable: (anchor.same, anchor.score) for anchor in outcome.anchors}
        anchors = [a for a in lever.anchors if (a.same, a.score) > taken.get(a.variable, (False, 0))]
        variable = self._model.variable(lever.exact.variable) if lever.exact else None
        if variable is not None:
            decided = self._question.kind is QuestionKind.SHOULD_WE or lever.move.size is not None
            if decided or variable.controllable or not variable.members:
                anchors = [anchor for anchor in anchors if anchor.same]
            acting = {edge.cause for edge in self._model.edges if edge.effect == variable.name}
            anchors = [anchor for anchor in anchors if anchor.same or anchor.variable not in acting]
        return replace(lever, anchors=tuple(anchors))

    def _fitted(self, edges: Sequence[Edge], lever: Term | None, outcome: Term) -> list[Edge]:
        if wanted := [edge for edge in edges if edge.ends not in self._cited]:
            self._cited |= {edge.ends: edge for edge in self._with_claims(wanted)}
        causes, effects = ({a.variable: a for a in term.anchors} if term else {} for term in (lever, outcome))
        focus = self._focus(*filter(None, (lever, outcome)))
        cited = (self._cited[edge.ends] for edge in edges)
        left = (narrowed(edge, focus, causes.get(edge.cause), effects.get(edge.effect)) for edge in cited)
        return [edge for edge in left if edge]

    def _focus(self, *terms: Term) -> Focus:
        implied = next((term.about for term in terms if term.about), None)
        asked = self._question.about
        return Focus(asked or implied, self._question.since, implied=bool(implied and not asked))

    def _doubts(self, finding: Finding) -> Iterator[str]:
        terms = [*(reach.lever for reach in finding.reaches), finding.outcome]
        yield from filter(None, (_looseness(term, finding.deciding) for term in terms))
        about = self._focus(*terms).about
        claims = [claim for edge in finding.deciding for claim in edge.supporting]
        if about and finding.deciding and not any(is_about(claim, about) for claim in claims):
            yield f"None of the evidence speaks of {about}; what is known in general was used."
        for edge in finding.deciding:
            if (approved := self._cited[edge.ends]).sign is not edge.sign:
                yield f"The approved edge is {approved}, but the evidence that fits this question differs."

    def _adjustment(self, lever: str, outcome: str) -> Adjustment:
        behind = paths.upstream(paths.digraph(self._model.edges), (lever, outcome))
        edges = [edge for edge in self._model.edges if edge.effect in behind]
        latent = {variable.name for variable in self._model.variables if not variable.measurable}
        enough = adjustment_set(edges, lever, outcome, latent)
        common = tuple(confounders(edges, lever, outcome))
        return Adjustment(
            lever=lever, confounders=common, adjustment_set=None if enough is None else tuple(enough)
        )


def _looseness(term: Term, edges: Sequence[Edge]) -> str | None:
    used = next((anchor for anchor in term.anchors if any(anchor.variable in e.ends for e in edges)), None)
    said = {name for edge in edges for claim in edge.supporting for name in (claim.cause, claim.effect)}
    if used and used.general and said.isdisjoint(used.members or ()):
        return f"The evidence is about {used.variable} in general, not {term.move.phrase} in particular."
    if used and used.score < _LOOSE_MATCH and not used.mentions:
        return f"“{term.move.phrase}” was taken to mean {used.variable}, which is only a close match."
    return None
