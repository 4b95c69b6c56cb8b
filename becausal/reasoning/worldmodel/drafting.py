"""Chooses a draft's edges: each outcome's direct causes generously, and deeper causes strictly."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from itertools import count, product

from becausal.reasoning.worldmodel import wording
from becausal.reasoning.worldmodel.candidates import Candidate, Causes
from becausal.reasoning.worldmodel.corpus import Corpus
from becausal.schema.worldmodel import Edge, EdgeClaim, Ends, ModelVariable, Omission, Scope, WorldModel

DIRECT_CAUSES = 40
"""For each outcome."""
DEEPER_EDGES, DEEPER_EDGES_AN_OUTCOME = 25, 5
LONGEST_CHAIN = 4
_ONE_STORY = 800
"""Two claims within this many characters of each other tell one chain, so one source is enough for it."""
_JOINS_KNOWN = 1.25
"""An edge between variables that are already in the draft may show a confounder, and adds no variable."""
_EXAMPLES = 8

_VAGUE = "their cause is too vague to name anything"
_REJECTED = "a reviewer rejected them"
_NO_ROOM = f"their outcome has {DIRECT_CAUSES} better attested causes"
_THIN = "they are indirect, and rest on one source"
_FAR = "they are indirect, and ranked too low"
_HUB = "they lead into a word that the documents use for many things"


@dataclass(frozen=True)
class Guidance:
    """What earlier reviews settled."""

    kept: Collection[Ends] = ()
    rejected: Collection[Ends] = ()
    removed: Collection[str] = ()


def draft(
    scope: Scope, corpus: Corpus, guidance: Guidance, progress: Callable[[int], None] = lambda _: None
) -> WorldModel:
    """`progress` is told how many variables have been looked into."""
    outcomes = [_as_outcome(corpus.named(name)) for name in scope.outcomes]
    limited = dict.fromkeys(c.variable for c in scope.constraints if c.variable)
    watched = [corpus.named(name) for name in limited if name not in scope.outcomes]
    selection = _Selection(corpus, guidance, [*outcomes, *watched], progress)
    selection.take_direct_causes([*outcomes, *watched])
    selection.take_deeper_causes(DEEPER_EDGES + DEEPER_EDGES_AN_OUTCOME * len(outcomes))
    return WorldModel(
        scope=scope,
        variables=tuple(selection.variables.values()),
        edges=tuple(selection.edges),
        left_out=tuple(_omission(reason, edges) for reason, edges in selection.left_out.items()),
    )


class _Selection:
    def __init__(
        self, corpus: Corpus, guidance: Guidance, named: list[ModelVariable], progress: Callable[[int], None]
    ) -> None:
        self.variables = {variable.name: variable for variable in named}
        self.edges: list[Edge] = []
        self.left_out: dict[str, list[Candidate]] = defaultdict(list)
        self._corpus, self._guidance, self._progress = corpus, guidance, progress
        self._offered = Causes(corpus, named)
        self._explored: set[str] = set()
        self._waiting: list[tuple[float, int, int, Candidate]] = []
        self._arrival = count()

    def take_direct_causes(self, targets: Iterable[ModelVariable]) -> None:
        chosen = []
        for target in targets:
            for rank, candidate in enumerate(self._causes(target)):
                if rank < DIRECT_CAUSES or candidate.edge.ends in self._guidance.kept:
                    chosen.append(candidate)
                else:
                    self.left_out[_NO_ROOM].append(candidate)
        for candidate in sorted(chosen, key=lambda candidate: -candidate.merit):
            self._take(candidate)
        for candidate in sorted(chosen, key=lambda candidate: -candidate.edge.confidence):
            self._look_behind(candidate.cause, candidate.edge.confidence, steps=1)

    def take_deeper_causes(self, room: int) -> None:
        """The surest chains to an outcome first, until there is no more room."""
        while self._waiting:
            _, _, steps, candidate = entry = heapq.heappop(self._waiting)
            if room > 0 or candidate.edge.ends in self._guidance.kept:
                room -= 1
                self._take(candidate)
                self._look_behind(candidate.cause, min(-entry[0], candidate.edge.confidence), steps)
            else:
                self.left_out[_FAR].append(candidate)

    def _take(self, candidate: Candidate) -> None:
        self.variables.setdefault(candidate.cause.name, candidate.cause)
        self.edges.append(candidate.edge)

    def _look_behind(self, variable: ModelVariable, relevance: float, steps: int) -> None:
        if variable.name in self._explored or steps >= LONGEST_CHAIN:
            return
        causes, is_hub = self._causes(variable), self._corpus.is_hub(variable)
        onward = [claim for edge in self.edges if edge.cause == variable.name for claim in edge.supporting]
        for candidate in causes:
            thin = candidate.edge.sources < 2 and not (
                self._corpus.is_small or _told_with(candidate.edge, onward)
            )
            if (is_hub or thin) and candidate.edge.ends not in self._guidance.kept:
                self.left_out[_HUB if is_hub else _THIN].append(candidate)
                continue
            bonus = _JOINS_KNOWN if candidate.cause.name in self.variables else 1.0
            score = relevance * candidate.edge.confidence * bonus
            heapq.heappush(self._waiting, (-score, next(self._arrival), steps + 1, candidate))

    def _causes(self, variable: ModelVariable) -> list[Candidate]:
        self._explored.add(variable.name)
        self._progress(len(self._explored))
        usable = []
        for candidate in self._offered.of(variable):
            if reason := self._objection(candidate):
                self.left_out[reason].append(candidate)
            else:
                usable.append(candidate)
        return usable

    def _objection(self, candidate: Candidate) -> str | None:
        name = candidate.cause.name
        if candidate.edge.ends in self._guidance.rejected or name in self._guidance.removed:
            return _REJECTED
        wanted = name in self.variables or candidate.edge.ends in self._guidance.kept
        return _VAGUE if wording.is_vague(name) and not wanted else None


def _told_with(edge: Edge, onward: Iterable[EdgeClaim]) -> bool:
    pairs = product((claim.evidence for claim in edge.supporting), (claim.evidence for claim in onward))
    return any(a.version_id == b.version_id and abs(a.start - b.start) <= _ONE_STORY for a, b in pairs)


def _as_outcome(variable: ModelVariable) -> ModelVariable:
    return variable.model_copy(update={"is_outcome": True, "good": wording.desirable(variable.name)})


def _omission(reason: str, candidates: list[Candidate]) -> Omission:
    best = heapq.nlargest(_EXAMPLES, candidates, key=lambda candidate: candidate.merit)
    examples = tuple(str(candidate.edge) for candidate in best)
    return Omission(reason=reason, count=len(candidates), examples=examples)
