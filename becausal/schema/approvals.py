"""A request that someone with a role allows what its requester may not decide alone."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from pydantic import Field

from becausal.schema.access import Role
from becausal.schema.base import Value
from becausal.schema.decisions import Fields, Moment, Name, Remark


class ApprovalState(StrEnum):
    PENDING = "pending"
    GRANTED = "granted"
    REFUSED = "refused"
    WITHDRAWN = "withdrawn"
    EXPIRED = "expired"


class ApprovalRequest(Value):
    subject: Name
    """What is asked for, in a line."""
    reason: Remark
    case: Fields = Field(default_factory=dict)
    """The facts that the approver sees. A decision that cites the approval must agree with them."""
    role: Role | None = None
    """Reviewer, unless this or a broken rule of the policy calls for admin."""
    policy: Name | None = None
    id: Name | None = None
    """The requester's own id for it: asking again under the same one gives the same approval."""
    expires_at: Moment | None = None
    """If nobody has answered by then, nobody can."""


class Approval(Value):
    id: str
    subject: str
    reason: str
    case: dict[str, Any]
    role: Role
    state: ApprovalState
    requested_by: str
    requested_at: datetime
    expires_at: datetime | None = None
    policy: str | None = None
    policy_version: int | None = None
    broken_rules: list[str] = Field(default_factory=list)
    settled_by: str | None = None
    settled_as: Role | None = None
    settled_at: datetime | None = None
    note: str | None = None

    @property
    def granted(self) -> bool:
        return self.state is ApprovalState.GRANTED
