"""The causal specialist: picks the model that a question belongs to, and reasons on it."""

import datetime as dt
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from becausal.ingest.variables.matching import NameIndex
from becausal.language.embedder import load_embedder
from becausal.language.nli import load_nli
from becausal.reasoning.advice import routes
from becausal.reasoning.advice.findings import Analysis, Finding, Limit, Option
from becausal.reasoning.advice.grounding import Anchor, Matcher, Names, Term, of_variable
from becausal.reasoning.advice.tracing import Tracer
from becausal.reasoning.worldmodel.versions import active_models, list_models, with_claims
from becausal.schema.access import Caller
from becausal.schema.advice import Move, Question, QuestionKind
from becausal.schema.claims import Movement
from becausal.schema.errors import InvalidInput, NotFound
from becausal.schema.worldmodel import Constraint, Edge, Origin, Size, WorldModel
from becausal.workspace import Workspace

Cited = Callable[[WorldModel, Sequence[Edge]], list[Edge]]
"""Gives these edges of a model with their claims."""

_MOST_OPTIONS = 6
_MOST_SIDE_EFFECTS = 5
_QUANTITIES = ("demand", "volume", "sales", "units sold", "orders")
_ASSUMED = ("the elasticity given in the question",)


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
    model = _assuming(question, chosen)
    tracer = Tracer(model, question, partial(cited, model))
    analysis = Analysis(question, now, model, chosen.levers)
    if question.kind.looks_forward:
        limits = _limits(tracer, chosen.names, chosen.levers, question) if chosen.levers else ()
        analysis = replace(analysis, findings=_findings(tracer, chosen, question.kind), limits=limits)
    elif chosen.outcomes:
        finding = Finding(chosen.outcomes[0], good=tracer.good(chosen.outcomes[0]))
        analysis = replace(analysis, findings=(finding,), drivers=tuple(tracer.drivers(finding.outcome)))
        if question.kind is QuestionKind.HOW:
            analysis = replace(analysis, options=_options(tracer, chosen.names, analysis))
    return replace(analysis, withdrawn=tracer.withdrawn)


def _assuming(question: Question, chosen: _Grounded) -> WorldModel:
    """The model, with the size that the question states."""
    model, given = chosen.names.model, question.assumption
    lever = chosen.levers[0].exact if chosen.levers else None
    if given is None or lever is None:
        return model
    wordings = _QUANTITIES if given.effect in _QUANTITIES else ()
    effect = chosen.names.ground(Move(phrase=given.effect, also=wordings)).exact
    if effect is None or effect.variable == lever.variable:
        raise InvalidInput(
            f"{model.version} has no {given.effect!r} to give that elasticity to; name a variable."
        )
    size, ends = Size(value=given.elasticity), {"cause": lever.variable, "effect": effect.variable}
    edge = model.edge(**ends) or Edge(**ends, origin=Origin.SUGGESTION)
    assumed = edge.model_copy(
        update={"size": size, "sign": size.sign, "accepted": True, "assumptions": _ASSUMED}
    )
    return model.with_edges([*(each for each in model.edges if each is not edge), assumed])


def _grounded(names: Names, question: Question) -> _Grounded:
    return _Grounded(
        names, tuple(map(names.ground, question.levers)), tuple(map(names.ground_outcome, question.outcomes))
    )


def _findings(tracer: Tracer, chosen: _Grounded, kind: QuestionKind) -> tuple[Finding, ...]:
    """With no outcome named, all of the model's. A decision is also judged on any other that it reaches."""
    named = [tracer.finding(chosen.levers, outcome) for outcome in chosen.outcomes]
    others = []
    if not named or (kind is QuestionKind.SHOULD_WE and any(each.verdict.leading for each in named)):
        outcomes = _outcomes_besides(chosen.names.model, (*chosen.levers, *chosen.outcomes))
        others = [tracer.finding(chosen.levers, outcome) for outcome in outcomes]
    reached = [each for each in others if each.verdict.leading]
    silent = [] if named else [each for each in others if not each.verdict.leading]
    return (*map(tracer.in_context, (*named, *reached)), *silent)


def _outcomes_besides(model: WorldModel, terms: Sequence[Term]) -> list[Term]:
    taken = {term.exact.variable for term in terms if term.exact}
    causes = {edge.cause for edge in model.edges}
    # An imported model may mark no outcome; its ends are then what it explains.
    outcomes = model.outcomes or [variable for variable in model.variables if variable.name not in causes]
    return [of_variable(outcome) for outcome in outcomes if outcome.name not in taken]


def _limits(tracer: Tracer, names: Names, levers: Sequence[Term], question: Question) -> tuple[Limit, ...]:
    def limit(constraint: Constraint) -> Limit:
        if constraint.variable is None:
            return Limit(constraint)
        limited = names.ground(Move(phrase=constraint.variable))
        for lever in levers:
            if lever.exact and limited.exact and lever.exact.variable == limited.exact.variable:
                return Limit(
                    constraint, own_move=_as_named(lever, lever.exact.polarity is limited.exact.polarity)
                )
        return Limit(constraint, tracer.finding(levers, limited))

    return tuple(map(limit, dict.fromkeys((*question.constraints, *names.model.scope.constraints))))


def _as_named(lever: Term, same_way: bool) -> Move:
    turned = {"direction": (lever.move.direction or Movement.UP).flipped(), "size": None}
    return lever.move if same_way else lever.move.model_copy(update=turned)


def _options(tracer: Tracer, names: Names, analysis: Analysis) -> dict[str, Option]:
    """A cause's direct edge is only one of its paths, so each is weighed as a question of its own."""
    aim, ours = analysis.findings[0], {each.name for each in names.model.variables if each.controllable}
    causes = sorted(
        dict.fromkeys(r.path.variables[0] for r in analysis.drivers), key=lambda name: name not in ours
    )
    options = {}
    for name in causes[:_MOST_OPTIONS]:
        raised = tracer.finding([_moved(name, Movement.UP)], aim.outcome)
        options[name] = Option(raised)
        if way := raised.verdict.direction.movement:
            lever = _moved(name, Movement.UP if way is (aim.good or Movement.UP) else Movement.DOWN)
            others = _outcomes_besides(names.model, (lever, aim.outcome))[:_MOST_SIDE_EFFECTS]
            side_effects = tuple(tracer.finding([lever], outcome) for outcome in others)
            options[name] = Option(raised, _limits(tracer, names, [lever], analysis.question), side_effects)
    return options


def _moved(variable: str, way: Movement) -> Term:
    return Term(Move(phrase=variable, direction=way), (Anchor(variable),))


@lru_cache(maxsize=32)
def _matcher(embedder: str, nli: str, names: Sequence[str]) -> Matcher:
    return lru_cache(maxsize=1024)(NameIndex(names, load_embedder(embedder), load_nli(nli)).match)
