"""Puts the specialists' findings together as an answer. It only arranges and words them."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from becausal.reasoning.advice import causes, cautions, constraints, measuring, phrasing, recommending
from becausal.reasoning.advice.citing import Citations
from becausal.reasoning.advice.describing import paths_of, shown_routes, step_of
from becausal.reasoning.advice.effects import effect_of
from becausal.reasoning.advice.escalating import command_for, escalation_of
from becausal.reasoning.advice.findings import Analysis, Gathered, Validation
from becausal.reasoning.advice.grounding import Term
from becausal.reasoning.advice.suspects import suspects
from becausal.reasoning.advice.verdict import least
from becausal.reasoning.worldmodel.scope import scope_from
from becausal.schema.advice import Question
from becausal.schema.advice_answer import (
    Answer,
    Confidence,
    Conflict,
    Direction,
    Escalation,
    EscalationReason,
    Remark,
)
from becausal.schema.wording import listing

T = TypeVar("T")
_FULLY_TOLD = 4
"""Outcomes whose paths are drawn."""


def compose(analysis: Analysis, gathered: Gathered, validation: Validation) -> Answer:
    """Its excerpts are places in its quotes, until `with_words` fills them."""
    citations = Citations(analysis.question)
    tell = _forward if analysis.question.kind.looks_forward else _backward
    core = tell(analysis, gathered, validation, citations)
    conflicts = tuple(
        Conflict(
            kind=kind, critical=critical, text=text, variables=variables, citations=citations.cite(quotes)
        )
        for kind, critical, text, variables, quotes in validation.clashes
    )
    return Answer(
        **core,
        question=analysis.question,
        read_as=_read_as(analysis),
        model=analysis.model.version if analysis.model else None,
        slice=tuple(step_of(edge, citations) for edge in analysis.edges),
        conflicts=conflicts,
        actions=_distinct(cautions.actions(analysis, gathered, citations)),
        incidents=_distinct(cautions.related_incidents(analysis, gathered, citations)),
        unreviewed=tuple(_unreviewed(gathered, citations)),
        passages=citations.cite([quote for quote in gathered.passages if quote not in citations.evidence]),
        escalation=escalation_of(analysis, gathered, validation),
        evidence=tuple(citations.evidence),
    )


def proposal(question: Question) -> Answer:
    """A request to build is answered with the scope that was read, for its author to confirm."""
    scope = scope_from(question.text)
    message = (
        "Confirm this scope to start the build."
        if scope.outcomes
        else "Add the outcomes that it should explain."
    )
    outcomes = f" that explains {listing(scope.outcomes)}" if scope.outcomes else ""
    command = command_for(scope) + ("" if scope.outcomes else " --outcome NAME")
    return Answer(
        question=question,
        read_as=f"build a model of {scope.domain}{outcomes}",
        model=None,
        direction=Direction.UNKNOWN,
        recommendation=f"This asks for a model, not for an answer from one. {message}",
        confidence=Confidence.LOW,
        confidence_reason="Nothing has been built yet.",
        escalation=Escalation(
            reasons=(EscalationReason.REQUESTED,), message=message, scope=scope, command=command
        ),
    )


def _forward(
    analysis: Analysis, gathered: Gathered, validation: Validation, citations: Citations
) -> dict[str, Any]:
    findings = analysis.findings
    checks = [constraints.check(limit) for limit in analysis.limits]
    sure, reason = recommending.confidence(analysis, validation)
    most = 4 if len(findings) == 1 else 3
    shown = ((each.name, route) for each in findings[:_FULLY_TOLD] for route in shown_routes(each, most))
    paths = list(paths_of(shown, citations))
    ceiling = recommending.tempered(Confidence.HIGH, "", validation)[0]
    effects = [effect_of(finding, analysis.model, citations) for finding in findings]
    return {
        "direction": findings[0].verdict.direction if findings else Direction.UNKNOWN,
        "recommendation": recommending.recommendation(analysis, gathered, validation, checks),
        "confidence": sure,
        "confidence_reason": reason,
        "expected_outcome": recommending.expected_outcome(analysis),
        "paths": paths,
        "effects": [
            each.model_copy(update={"confidence": least(each.confidence, ceiling)}) for each in effects
        ],
        "constraints": checks,
        "risks": _distinct(cautions.risks(analysis, citations)),
        "data_to_collect": _distinct(measuring.data_to_collect(analysis, gathered)),
    }


def _backward(
    analysis: Analysis, gathered: Gathered, validation: Validation, citations: Citations
) -> dict[str, Any]:
    found = suspects(analysis, gathered)
    direction, sure, reason = causes.conclusion(found, analysis)
    sure, reason = recommending.tempered(sure, reason, validation)
    told = [causes.cause_of(each, analysis, citations, rank) for rank, each in enumerate(found)]
    routes = [(analysis.findings[0].name, each.route) for each in found if each.route]
    return {
        "direction": direction,
        "recommendation": causes.advice(found, analysis)
        if found
        else recommending.declined(analysis, gathered),
        "confidence": sure,
        "confidence_reason": reason,
        "causes": told,
        "risks": [Remark(text=text) for each in found for text in causes.drawbacks(each, analysis)],
        "data_to_collect": list(causes.to_check(found, analysis)),
        "paths": list(paths_of(routes[:_FULLY_TOLD], citations, most=1)),
    }


def _unreviewed(gathered: Gathered, citations: Citations) -> Iterator[Remark]:
    for edge in gathered.unreviewed:
        cited = (*citations.best(edge.supporting, 3), *citations.best(edge.opposing, 1))
        yield Remark(text=f"{edge} ({phrasing.basis(edge)})", citations=cited)


def _read_as(analysis: Analysis) -> str:
    question, edges = analysis.question, analysis.edges

    def told(term: Term, said: str, used: set[str]) -> str:
        names = [name for name in term.variables if name in used] or term.variables[:1]
        is_plain = [name.casefold() for name in names] in ([], [term.move.phrase.casefold()])
        return said if is_plain else f"{said} (in the model: {listing(names, most=3)})"

    levers = [told(lever, str(lever.move), {edge.cause for edge in edges}) for lever in analysis.levers]
    forward = question.kind.looks_forward
    named = [
        told(f.outcome, f.name if forward else str(f.outcome.move), {edge.effect for edge in edges})
        for f in analysis.findings[: len(question.outcomes)]
    ]
    parts = {
        "lever": ", ".join(levers) or ("none found" if forward else ""),
        "outcome": ", ".join(named) or ("all of the model's" if forward else "none found"),
        "when": question.horizon,
        "about": question.about
        or next(
            (t.about for t in (*analysis.levers, *(f.outcome for f in analysis.findings)) if t.about), None
        ),
        "since": question.since,
    }
    return "; ".join(
        [question.kind.replace("_", " "), *(f"{label}: {text}" for label, text in parts.items() if text)]
    )


def _distinct(items: Iterable[T]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(items))
