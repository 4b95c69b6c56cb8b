"""Says when the model should be built anew, with a scope that is ready to run."""

import re
import shlex
from collections.abc import Iterator

from becausal.reasoning.advice.findings import Analysis, Gathered, Validation
from becausal.reasoning.worldmodel.scope import LONGEST_NAME, MOST_OUTCOMES
from becausal.schema.advice_answer import Escalation, EscalationReason
from becausal.schema.wording import listing
from becausal.schema.worldmodel import Scope


def escalation_of(analysis: Analysis, gathered: Gathered, validation: Validation) -> Escalation | None:
    reasons = dict(_reasons(analysis, gathered, validation))
    scope = _scope(analysis)
    if not reasons or not scope.outcomes:
        return None
    return Escalation(
        reasons=tuple(reasons),
        message=" ".join(reasons.values()),
        scope=scope,
        command=_command(analysis, gathered, scope),
    )


def _command(analysis: Analysis, gathered: Gathered, scope: Scope) -> str:
    model, lacking = analysis.model, [term.move.phrase for term in analysis.levers if not term.anchors]
    explained = all(finding.outcome.anchors for finding in analysis.findings)
    if model and gathered.unreviewed and explained and len(lacking) == 1:
        # A build may again have no room for this lever; adding it by name drafts its edges.
        return shlex.join(["becausal", "model", "variable", "add", model.version, *lacking])
    # Given no outcome, a build takes the domain's last scope.
    return command_for(Scope(domain=scope.domain) if model and scope == model.scope else scope)


def command_for(scope: Scope) -> str:
    flags = [
        *(("--outcome", name) for name in scope.outcomes),
        *([("--horizon", scope.horizon)] if scope.horizon else []),
        *(("--constraint", constraint.text) for constraint in scope.constraints),
    ]
    return shlex.join(
        ["becausal", "model", "build", scope.domain, *(word for flag in flags for word in flag)]
    )


def _reasons(
    analysis: Analysis, gathered: Gathered, validation: Validation
) -> Iterator[tuple[EscalationReason, str]]:
    if analysis.model is None:
        yield EscalationReason.NO_MODEL, "No approved model covers this; draft one, review it and approve it."
        return
    if validation.critical:
        yield (
            EscalationReason.CONFLICT,
            "The documents have changed in a way that bears on this answer; rebuild the model.",
        )
    if validation.staleness:
        yield EscalationReason.STALE, f"{validation.staleness} Ingest newer documents, then rebuild."
    moved = [
        name for clash in validation.critical for name in clash.variables if not analysis.model.variable(name)
    ]
    if missing := [*(term.move.phrase for term in analysis.missing), *moved]:
        unsaid = (
            ""
            if gathered.unreviewed or gathered.causes or moved
            else " Ingest documents that cover it first."
        )
        yield EscalationReason.MISSING_VARIABLE, f"The model lacks {listing(missing)}.{unsaid}"
    elif gathered.unreviewed or (gathered.causes and not analysis.drivers):
        yield EscalationReason.MISSING_PATH, "The documents hold claims on this that the model does not."


def _scope(analysis: Analysis) -> Scope:
    """The model's own, and what was asked about as an outcome, whose causes a draft takes generously."""
    question, model = analysis.question, analysis.model
    asked = [
        finding.outcome.exact.variable if finding.outcome.exact else finding.name[:LONGEST_NAME]
        for finding in analysis.findings
        if question.outcomes and not finding.deciding and not analysis.drivers
    ]
    if model is None:
        topic = (
            question.domain
            or re.sub(r"\W+", "-", next(iter(asked), "")).strip("-_").lower()[:60]
            or "general"
        )
        return Scope(
            domain=topic, outcomes=tuple(asked), horizon=question.horizon, constraints=question.constraints
        )
    own = model.scope.outcomes or [finding.name for finding in analysis.findings]
    return model.scope.model_copy(update={"outcomes": tuple(dict.fromkeys([*own, *asked]))[-MOST_OUTCOMES:]})
