"""Checks a change against the limits of the model and of the question."""

import re

from becausal.reasoning.advice.effects import clause_of, is_estimated
from becausal.reasoning.advice.findings import Finding, Limit
from becausal.reasoning.advice.phrasing import a_move, size_of
from becausal.schema.advice import PERCENT, Move
from becausal.schema.advice_answer import ConstraintCheck, Direction, Standing
from becausal.schema.claims import Movement
from becausal.schema.worldmodel import Constraint

_BOUNDS_A_CHANGE = re.compile(
    r"\bby\b|(?:rise|increase|grow|fall|drop|decrease|decline|shrink) more than", re.I
)


def check(limit: Limit) -> ConstraintCheck:
    constraint = limit.constraint
    standing, reason = (
        _of_lever(constraint, limit.own_move) if limit.own_move else _standing(constraint, limit.finding)
    )
    return ConstraintCheck(constraint=constraint.text, standing=standing, reason=reason)


def _of_lever(constraint: Constraint, move: Move) -> tuple[Standing, str]:
    change = f"The change is {a_move(constraint.variable or move.phrase, move.direction, size_of(move))}"
    if move.direction is not constraint.must_not:
        return Standing.SAFE, f"{change}."
    if constraint.limit is None:
        return Standing.BROKEN, f"{change}."
    if (
        move.size is not None
        and _BOUNDS_A_CHANGE.search(constraint.text)
        and _is_alike(move.unit, constraint)
    ):
        return Standing.BROKEN if move.size > constraint.limit else Standing.SAFE, f"{change}."
    return Standing.AT_RISK, f"{change}; the model cannot tell whether that crosses the limit."


def _is_alike(unit: str | None, constraint: Constraint) -> bool:
    return (unit or "") == (constraint.unit or "").replace("percent", PERCENT)


def _standing(constraint: Constraint, finding: Finding | None) -> tuple[Standing, str]:
    if finding is None:
        return Standing.UNCHECKED, "It names no variable and bound that can be checked."
    direction = finding.verdict.direction
    if direction is Direction.UNKNOWN:
        return Standing.UNCHECKED, f"The model does not say what this does to {finding.name}."
    if direction is Direction.MIXED:
        return Standing.AT_RISK, f"The change could move {finding.name} either way."
    expected = f"The change is expected to {clause_of(finding)}"
    if direction.movement is not constraint.must_not:
        return Standing.SAFE, f"{expected}."
    if constraint.limit is None:
        return Standing.BROKEN, f"{expected}."
    if _BOUNDS_A_CHANGE.search(constraint.text) and (standing := _against_limit(constraint, finding)):
        return standing, f"{expected}."
    return Standing.AT_RISK, f"{expected}; the model cannot tell whether that crosses the limit."


def _against_limit(constraint: Constraint, finding: Finding) -> Standing | None:
    forecast, limit = finding.forecast, constraint.limit or 0
    if forecast is None or not (forecast.as_asked and is_estimated(finding)):
        return None
    estimate = forecast.estimate
    if not _is_alike(estimate.unit, constraint):
        return None
    rises = constraint.must_not is Movement.UP
    least, most = (estimate.low, estimate.high) if rises else (-estimate.high, -estimate.low)
    if least < 0:
        return None  # The estimate is of the variable's opposite.
    return (
        Standing.BROKEN
        if least > limit
        else Standing.AT_RISK
        if most > limit or forecast.unsized
        else Standing.SAFE
    )
