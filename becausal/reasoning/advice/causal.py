"""The causal specialist: picks the model that a question belongs to, and reasons on it."""

import datetime as dt
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

from becausal.ingest.variables.matching import NameIndex
from becausal.language.embedder import load_embedder
from becausal.language.nli import load_nli
from becausal.reasoning.advice import routes
from becausal.reasoning.advice.findings import Analysis, Finding
from becausal.reasoning.advice.grounding import Matcher, Names, Term, of_variable
from becausal.reasoning.advice.tracing import Tracer
from becausal.reasoning.worldmodel.versions import active_models, list_models, with_claims
from becausal.schema.access import Caller
from becausal.schema.advice import Move, Question
from becausal.schema.errors import NotFound
from becausal.schema.worldmodel import Constraint, Edge, WorldModel
from becausal.workspace import Workspace

Cited = Callable[[WorldModel, Sequence[Edge]], list[Edge]]
"""Gives these edges of a model with their claims."""

_IN_CONTEXT = 4
"""Outcomes for which confounders and loops are worked out."""


@dataclass(frozen=True)
class _Grounded:
    names: Names
    levers: tuple[Term, ...]
    outcomes: tuple[Term, ...]

    @property
    def fit(self) -> tuple[bool, float, int]:
        model = self.names.model
        ends = [name for term in self.outcomes for name in term.variables] or [o.name for o in model.outcomes]
        linked = bool(routes.between(model.edges, [n for term in self.levers for n in term.variables], ends))
        score = sum(term.anchors[0].score for term in (*self.levers, *self.outcomes) if term.anchors)
        return linked, round(score, 2), len({outcome.name for outcome in model.outcomes}.intersection(ends))


def models_for(ws: Workspace, caller: Caller, domain: str | None) -> list[WorldModel]:
    models = active_models(ws, caller)
    if domain is None:
        return models
    name = " ".join(domain.split()).casefold()
    if name not in {header.domain for header in list_models(ws, caller)}:
        raise NotFound(f"No domain is named {name[:80]!r}; see `becausal model list`.")
    return [model for model in models if model.domain == name]


def analyse(ws: Workspace, caller: Caller, question: Question) -> Analysis:
    def matcher_for(names: Iterable[str]) -> Matcher:
        return _matcher(ws.settings.retrieval.embedder, ws.settings.retrieval.nli, tuple(names))

    models = [Names(model, matcher_for) for model in models_for(ws, caller, question.domain)]
    return reason_on(models, question, ws.clock.now(), partial(with_claims, ws))


def reason_on(models: Sequence[Names], question: Question, now: dt.datetime, cited: Cited) -> Analysis:
    if not models:
        findings = tuple(Finding(Term(move)) for move in question.outcomes)
        return Analysis(question, now, None, tuple(map(Term, question.levers)), findings)
    choices = [_grounded(names, question) for names in models]
    chosen = max(choices, key=lambda choice: choice.fit) if len(choices) > 1 else choices[0]
    model = chosen.names.model
    tracer = Tracer(model, question, partial(cited, model))
    if question.kind.looks_forward:
        findings, drivers = _findings(tracer, chosen), []
    else:
        findings = tuple(Finding(outcome, good=tracer.good(outcome)) for outcome in chosen.outcomes)
        drivers = [route for outcome in chosen.outcomes[:1] for route in tracer.drivers(outcome)]
    limits = (*question.constraints, *model.scope.constraints) if chosen.levers else ()
    checks = tuple((limit, _checked(tracer, chosen, limit)) for limit in dict.fromkeys(limits))
    return Analysis(question, now, model, chosen.levers, findings, checks, tuple(drivers), tracer.withdrawn)


def _grounded(names: Names, question: Question) -> _Grounded:
    return _Grounded(
        names, tuple(map(names.ground, question.levers)), tuple(map(names.ground_outcome, question.outcomes))
    )


def _findings(tracer: Tracer, chosen: _Grounded) -> tuple[Finding, ...]:
    """With no outcome named, all of the model's: those that the levers reach come first."""
    found = [tracer.finding(chosen.levers, outcome) for outcome in chosen.outcomes or _all_outcomes(chosen)]
    if not chosen.outcomes:
        found.sort(key=lambda finding: finding.verdict.leading is None)
    return (*map(tracer.in_context, found[:_IN_CONTEXT]), *found[_IN_CONTEXT:])


def _all_outcomes(chosen: _Grounded) -> Iterable[Term]:
    model = chosen.names.model
    moved = {term.exact.variable for term in chosen.levers if term.exact}
    causes = {edge.cause for edge in model.edges}
    # An imported model may mark no outcome; its ends are then what it explains.
    outcomes = model.outcomes or [variable for variable in model.variables if variable.name not in causes]
    return [of_variable(outcome) for outcome in outcomes if outcome.name not in moved]


def _checked(tracer: Tracer, chosen: _Grounded, limit: Constraint) -> Finding | None:
    if limit.variable is None:
        return None
    return tracer.finding(chosen.levers, chosen.names.ground(Move(phrase=limit.variable)))


@lru_cache(maxsize=32)
def _matcher(embedder: str, nli: str, names: Sequence[str]) -> Matcher:
    return lru_cache(maxsize=1024)(NameIndex(names, load_embedder(embedder), load_nli(nli)).match)
