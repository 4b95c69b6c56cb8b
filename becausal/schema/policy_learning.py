"""What is learnt from the decisions made under a policy: amendments, reports and alerts."""

from collections import Counter
from collections.abc import Iterable
from datetime import date, datetime
from enum import StrEnum
from typing import Self

from pydantic import Field

from becausal.schema.base import Value
from becausal.schema.decisions import Verdict
from becausal.schema.policies import Case, FieldType


class PastCase(Value):
    """As much of a decision as a policy's statistics need."""

    id: str
    decided_at: datetime
    actor: str = ""
    case: Case
    circumstances: list[str]
    """The fields that were known beforehand: those of its context, not of its outcome."""
    went_ahead: bool = True
    is_exception: bool = False
    verdict: Verdict | None = None


class Results(Value):
    """How a set of decisions turned out."""

    decisions: int = 0
    good: int = 0
    mixed: int = 0
    bad: int = 0
    unknown: int = 0

    @classmethod
    def of(cls, cases: Iterable[PastCase]) -> Self:
        counts = Counter(str(past.verdict or "unknown") for past in cases)
        return cls(decisions=counts.total(), **counts)

    @property
    def known(self) -> int:
        return self.decisions - self.unknown

    @property
    def quality(self) -> float | None:
        """From 0 to 1, among those whose outcome is known. A mixed one counts as a half."""
        return (self.good + self.mixed / 2) / self.known if self.known else None


class Backtest(Value):
    examined: int
    exceptions_ended: Results
    """Exceptions that the amended rule would have allowed."""
    refusals_reversed: Results
    """Cases that were turned down, and that it would have allowed."""
    breaches_excused: Results
    """Cases that broke the rule and went ahead unmarked, and that it would have allowed."""
    within_rule: Results
    """For comparison, the decisions that kept the rule as it is."""
    exceptions_left: int
    cautions: list[str] = Field(default_factory=list)


class Pattern(Value):
    rule: str
    segment: str
    """Where the exceptions cluster, in CEL."""
    exemption: str
    """The segment, bounded by what was granted: the text to add under the rule's `unless`."""
    new_fields: dict[str, FieldType]
    exceptions: int
    cases: int
    exceptions_elsewhere: int
    cases_elsewhere: int
    p_value: float
    """Corrected for every segment and rule that was tried."""


class ProposalState(StrEnum):
    OPEN = "open"
    ADOPTED = "adopted"
    DECLINED = "declined"
    OUTDATED = "outdated"


class PolicyProposal(Value):
    id: str
    policy: str
    version: int
    state: ProposalState
    summary: str
    pattern: Pattern
    rule_text: str
    """The amended rule, as YAML."""
    backtest: Backtest
    changed: list[str]
    """The ids of the decisions that the back-test would change."""
    proposed_at: datetime
    settled_by: str | None = None
    settled_at: datetime | None = None
    reason: str | None = None


class ProposalSearch(Value):
    policy: str
    examined: int
    proposals: list[PolicyProposal]
    notices: list[str] = Field(default_factory=list)


class PeriodLength(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"


class PolicyPeriod(Value):
    start: date
    decisions: int
    exceptions: int
    exception_rate: float | None
    breaches: int
    approvals: int
    median_approval_hours: float | None
    slowest_approval_hours: float | None
    results: Results
    quality: float | None


class DeviationKind(StrEnum):
    DRIFT = "drift"
    ANOMALY = "anomaly"


class Deviation(Value):
    """Something that has changed, or stands out, by more than chance."""

    kind: DeviationKind
    measure: str
    text: str
    since: datetime
    rising: bool = True
    p_value: float | None = None
    decisions: list[str] = Field(default_factory=list)
    """Examples, by id."""


class PolicyReport(Value):
    policy: str
    length: PeriodLength
    total: PolicyPeriod
    periods: list[PolicyPeriod]
    deviations: list[Deviation]
    pending_approvals: int
    notices: list[str] = Field(default_factory=list)


class PolicyAlert(Value):
    """One episode of a deviation."""

    id: str
    policy: str
    kind: DeviationKind
    measure: str
    text: str
    since: datetime
    rising: bool
    raised_at: datetime
    ended_at: datetime | None = None
    acknowledged_by: str | None = None
    acknowledged_at: datetime | None = None
    decisions: list[str] = Field(default_factory=list)
