"""Past decisions, each judged by the version of the policy that was in force when it was made."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date

from becausal.reasoning.policies.rules import CompiledRule, Rulebook
from becausal.reasoning.policies.standing import in_force
from becausal.schema.approvals import Approval, ApprovalState
from becausal.schema.policies import PolicyVersion
from becausal.schema.policy_learning import PastCase


@dataclass(frozen=True)
class Judged:
    past: PastCase
    broken: list[CompiledRule]
    """Empty for a case that was turned down, since nothing was done."""

    @property
    def day(self) -> date:
        return self.past.decided_at.astimezone(UTC).date()

    @property
    def is_exception(self) -> bool:
        return self.past.is_exception and self.past.went_ahead

    @property
    def is_breach(self) -> bool:
        """It broke a rule, and did not say so."""
        return bool(self.broken) and not self.past.is_exception


def judge(history: list[PolicyVersion], cases: Sequence[PastCase]) -> list[Judged]:
    """Those from before the policy was added are judged by its first version."""
    books = {version.id: Rulebook(version.definition) for version in history}

    def broken(past: PastCase) -> list[CompiledRule]:
        return books[(in_force(history, past.decided_at) or history[0]).id].broken_by(past.case)

    return [Judged(past, broken(past) if past.went_ahead else []) for past in cases]


def hours_to_answer(approval: Approval) -> float | None:
    if approval.settled_at is None or approval.state is ApprovalState.WITHDRAWN:
        return None
    return (approval.settled_at - approval.requested_at).total_seconds() / 3600
