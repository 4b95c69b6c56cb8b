"""Nudges: advice that nobody asked for, and what becomes of it."""

import datetime as dt
from enum import StrEnum

from pydantic import Field, SecretStr, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from becausal.schema.advice_answer import ConstraintCheck
from becausal.schema.base import Value

SNOOZE_DAYS = 7


class NudgeType(StrEnum):
    IMPLEMENTATION_RECOMMENDATION = "implementation_recommendation"
    RISK_ALERT = "risk_alert"
    OPPORTUNITY_FLAG = "opportunity_flag"
    COURSE_CORRECTION = "course_correction"
    INFORMATION_GAP = "information_gap"


class Urgency(StrEnum):
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"
    CRITICAL = "critical"


class Timing(StrEnum):
    AT_ONCE = "at_once"
    NEXT_VISIT = "next_visit"
    SCHEDULED = "scheduled"


class NudgeState(StrEnum):
    QUEUED = "queued"
    DELIVERED = "delivered"
    EXPLORED = "explored"
    SNOOZED = "snoozed"
    ACCEPTED = "accepted"
    DISMISSED = "dismissed"
    SUPERSEDED = "superseded"
    """A later nudge on the same topic took its place, or its grounds were withdrawn."""

    @property
    def is_final(self) -> bool:
        return self in (NudgeState.ACCEPTED, NudgeState.DISMISSED, NudgeState.SUPERSEDED)


class Response(StrEnum):
    ACCEPT = "accept"
    EXPLORE = "explore"
    SNOOZE = "snooze"
    DISMISS = "dismiss"


class ProjectedImpact(Value):
    """On one outcome's satisfaction."""

    outcome: str
    current: float
    projected: float
    confidence: float
    note: str | None = None


class Ground(Value):
    """One link of the evidence chain."""

    kind: str
    """Such as `observed_data`, `causal_analysis`, `prior_analysis`, `belief` or `user_profile`."""
    text: str
    confidence: float | None = None


class RejectedAlternative(Value):
    option: str
    reason: str


class NudgeContent(Value):
    """What it says. It never holds a document's words."""

    type: NudgeType
    urgency: Urgency
    title: str
    went_well: tuple[str, ...] = ()
    situation: str
    recommendation: str
    combined_effect: str | None = None
    """What the change already made and the one recommended would come to together."""
    projected_impact: tuple[ProjectedImpact, ...] = ()
    evidence_chain: tuple[Ground, ...] = ()
    constraints: tuple[ConstraintCheck, ...] = ()
    rejected_alternatives: tuple[RejectedAlternative, ...] = ()
    confidence: float = Field(ge=0, le=1)

    @property
    def message(self) -> str:
        """The good news comes first."""
        parts = (" ".join(self.went_well), self.situation, self.recommendation, self.combined_effect)
        return "\n\n".join(filter(None, parts))


class NudgeDraft(Value):
    content: NudgeContent
    topic: str
    """Equal for nudges that say the same thing."""
    evidence_keys: tuple[str, ...]
    """What it rests on. A topic is raised again only with a key that no earlier nudge on it had."""
    engagement: str | None = None
    triggered_by: tuple[str, ...] = ()
    recommends: tuple[str, ...] = ()
    informed_by: tuple[str, ...] = ()
    recipient: str | None = None
    """A caller's name; None for everyone."""
    timing: Timing | None = None
    """None leaves it to the urgency."""
    deliver_at: dt.datetime | None = None


class WebhookState(StrEnum):
    PENDING = "pending"
    SENT = "sent"
    FAILED = "failed"


class NudgeResponse(Value):
    id: str
    response: Response
    responded_by: str
    at: dt.datetime
    note: str | None = None


class Nudge(NudgeContent):
    id: str
    state: NudgeState
    priority: float
    recipient: str | None = None
    timing: Timing
    raised_at: dt.datetime
    due_at: dt.datetime
    delivered_at: dt.datetime | None = None
    webhook: WebhookState | None = None
    webhook_error: str | None = None
    engagement: str | None = None
    """The one that it came from."""
    opened: str | None = None
    """The engagement that accepting it opened."""
    triggered_by: tuple[str, ...] = ()
    recommends: tuple[str, ...] = ()
    informed_by: tuple[str, ...] = ()
    responses: tuple[NudgeResponse, ...] = ()


class NudgeSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="BECAUSAL_NUDGE_", env_ignore_empty=True, frozen=True)

    webhook_url: SecretStr | None = None
    """Slack's address is itself the credential."""
    webhook_secret: SecretStr | None = None
    schedule: str = "0 8 * * 1"
    """When nudges that can wait are delivered, as a cron line in UTC."""

    @field_validator("schedule")
    @classmethod
    def _is_cron(cls, schedule: str) -> str:
        """Checked at the start, or a slip in it would fail the reassessment that raises a nudge."""
        from croniter import croniter

        if len(schedule.split()) > 5 or not croniter.is_valid(schedule):
            raise ValueError("it is not a cron line such as '0 8 * * 1'")
        return schedule
