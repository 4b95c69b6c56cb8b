"""A policy's figures, period by period."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, date, timedelta
from statistics import median

from becausal.reasoning.policies.conduct import Judged, hours_to_answer
from becausal.schema.approvals import Approval
from becausal.schema.policy_learning import PeriodLength, PolicyPeriod, Results

MOST_PERIODS = 120


def start_of(day: date, length: PeriodLength) -> date:
    """Weeks begin on Monday."""
    if length is PeriodLength.MONTH:
        return day.replace(day=1)
    return day - timedelta(day.weekday()) if length is PeriodLength.WEEK else day


def periods(
    judged: Sequence[Judged], approvals: Sequence[Approval], length: PeriodLength
) -> list[PolicyPeriod]:
    """From the first with anything in it to the last, the empty ones between them too."""
    decided: dict[date, list[Judged]] = defaultdict(list)
    asked: dict[date, list[Approval]] = defaultdict(list)
    for each in judged:
        decided[start_of(each.day, length)].append(each)
    for approval in approvals:
        asked[start_of(approval.requested_at.astimezone(UTC).date(), length)].append(approval)
    if not (used := [*decided, *asked]):
        return []
    starts, first = [max(used)], min(used)
    while starts[-1] > first and len(starts) < MOST_PERIODS:
        starts.append(start_of(starts[-1] - timedelta(1), length))
    return [summary(start, decided[start], asked[start]) for start in reversed(starts)]


def summary(start: date, judged: Sequence[Judged], approvals: Sequence[Approval]) -> PolicyPeriod:
    exceptions = sum(each.is_exception for each in judged)
    waits = [hours for approval in approvals if (hours := hours_to_answer(approval)) is not None]
    results = Results.of(each.past for each in judged)
    return PolicyPeriod(
        start=start,
        decisions=len(judged),
        exceptions=exceptions,
        exception_rate=exceptions / len(judged) if judged else None,
        breaches=sum(each.is_breach for each in judged),
        approvals=len(approvals),
        median_approval_hours=median(waits) if waits else None,
        slowest_approval_hours=max(waits, default=None),
        results=results,
        quality=results.quality,
    )
