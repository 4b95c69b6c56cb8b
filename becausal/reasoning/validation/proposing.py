"""Chooses what to ask about a model, and keeps the answers that would be new to it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import zip_longest

from becausal.ingest.tables.numbers import is_missing
from becausal.ingest.variables import variable_key
from becausal.reasoning.validation.adviser import Adviser, OutOfCalls
from becausal.reasoning.worldmodel.drafting import Guidance
from becausal.reasoning.worldmodel.paths import digraph, downstream
from becausal.reasoning.worldmodel.strength import weigh
from becausal.reasoning.worldmodel.suggestions import without_pending
from becausal.schema.llm import Fault, LlmFailure
from becausal.schema.worldmodel import Edge, Ends, Measurement, ModelVariable, Origin, WorldModel

MOST_FACTORS = 60
_MOST_CAUSES = 3
_MOST_CONFOUNDERS = 2
_LONGEST_CONFOUNDER = 60
_FAILURES_IN_A_ROW = 3
_OF_ONE_REPLY = (Fault.MALFORMED, Fault.BLOCKED, Fault.TRUNCATED)


def factors_of(model: WorldModel) -> list[str]:
    """Outcomes, levers, and then the rest in the order in which their edges are reviewed."""
    model = without_pending(model)
    ranked = (
        *(variable.name for variable in model.outcomes),
        *(variable.name for variable in model.variables if variable.controllable),
        *(name for edge in model.edges for name in reversed(edge.ends)),
        *(variable.name for variable in model.variables),
    )
    return list(dict.fromkeys(ranked))[:MOST_FACTORS]


def is_new(model: WorldModel, ruled: Guidance, edge: Ends) -> bool:
    """One that would close a loop is not, since it could push a cited edge out of the acyclic view."""
    cause, effect = edge
    if edge in ruled.rejected or cause in ruled.removed or not model.variable(effect) or model.edge(*edge):
        return False
    is_defined = any(identity.result == effect for identity in model.identities)
    return not is_defined and cause not in {effect, *downstream(digraph(model.edges), [effect])}


def with_suggestions(model: WorldModel, ruled: Guidance, edges: Iterable[Ends]) -> WorldModel:
    """A cause that the model lacks comes in as a latent variable."""
    for cause, effect in edges:
        if is_new(model, ruled, (cause, effect)):
            new = (
                () if model.variable(cause) else (ModelVariable(name=cause, measurement=Measurement.LATENT),)
            )
            edge = weigh(Edge(cause=cause, effect=effect, origin=Origin.SUGGESTION), [])
            model = model.model_copy(
                update={"variables": model.variables + new, "edges": (*model.edges, edge)}
            )
    return model


class Proposer:
    def __init__(self, model: WorldModel, ruled: Guidance, adviser: Adviser) -> None:
        self._ruled, self._adviser = ruled, adviser
        self.model = model
        self.notes: list[str] = []

    def run(self, progress: Callable[[int, int], None]) -> None:
        """What was found stays if the calls or the LLM give out. It raises only if nothing was answered."""
        questions, before = list(self._questions()), len(self.model.edges)
        failures: list[LlmFailure] = []
        done = in_a_row = 0
        try:
            for done, question in enumerate(questions):
                progress(done, len(questions))
                failure = _failure_of(question)
                failures += [failure] if failure else []
                in_a_row = in_a_row + 1 if failure else 0
                if failure and (failure.fault not in _OF_ONE_REPLY or in_a_row >= _FAILURES_IN_A_ROW):
                    self.notes.append(f"It gave up after {done + 1} of {len(questions)} questions.")
                    break
        except OutOfCalls:
            self.notes.append(
                f"It stopped after {done} of {len(questions)} questions; raise --max-calls for more."
            )
        if len(failures) > done and len(self.model.edges) == before:
            raise failures[-1]
        if failures:
            self.notes.append(f"{len(failures)} of the questions failed. {failures[-1]}")

    def _questions(self) -> Iterator[Callable[[], None]]:
        """The two kinds take turns, so that a low cap leaves some of each."""
        factors, defined = factors_of(self.model), {identity.result for identity in self.model.identities}
        edges = [e.ends for e in without_pending(self.model).edges if set(e.ends) <= set(factors)]
        causes = (partial(self._find_causes, name) for name in factors if name not in defined)
        hidden = (partial(self._find_confounders, ends) for ends in edges if ends[1] not in defined)
        return (question for turn in zip_longest(causes, hidden) for question in turn if question)

    def _find_causes(self, effect: str) -> None:
        offered = [(cause, effect) for cause in self._adviser.causes_of(effect)]
        for edge in [edge for edge in offered if is_new(self.model, self._ruled, edge)][:_MOST_CAUSES]:
            if self._adviser.confirms(edge):
                self._add([edge])

    def _find_confounders(self, edge: Ends) -> None:
        names = dict.fromkeys(filter(None, map(self._as_confounder, self._adviser.hidden_confounders(edge))))
        for name in list(names)[:_MOST_CONFOUNDERS]:
            if not any((name, end) in self._ruled.rejected for end in edge):
                self._add([(name, end) for end in edge])

    def _as_confounder(self, text: str) -> str | None:
        """None for what is no name, or is a variable that the model has of its own."""
        if is_missing(text) or len(text) > _LONGEST_CONFOUNDER or not text.isprintable():
            return None
        key = variable_key(text)
        own = (name for v in without_pending(self.model).variables for name in (v.name, *v.synonyms))
        if not key or key in map(variable_key, (*own, *self._ruled.removed)):
            return None
        suggested = (v.name for v in self.model.variables if variable_key(v.name) == key)
        return next(suggested, " ".join(word if word.isupper() else word.lower() for word in text.split()))

    def _add(self, edges: Sequence[Ends]) -> None:
        self.model = with_suggestions(self.model, self._ruled, edges)


def _failure_of(question: Callable[[], None]) -> LlmFailure | None:
    try:
        question()
    except LlmFailure as failure:
        return failure
    return None
