"""Who is calling, and what they may do."""

from datetime import datetime
from enum import StrEnum

from becausal.schema.base import Value
from becausal.schema.errors import Forbidden


class Role(StrEnum):
    """Each role may do all that the ones before it may."""

    READER = "reader"
    CONTRIBUTOR = "contributor"
    REVIEWER = "reviewer"
    ADMIN = "admin"

    def includes(self, other: "Role") -> bool:
        ranks = list(Role)
        return ranks.index(self) >= ranks.index(other)


class Caller(Value):
    name: str
    role: Role

    def require(self, role: Role) -> None:
        if not self.role.includes(role):
            raise Forbidden(
                f"This needs the {role} role, and {self.name} has the {self.role} role; "
                "ask an admin for another token."
            )


SYSTEM = Caller(name="becausal", role=Role.ADMIN)
"""The caller of work that no person asked for, such as a scheduled sync."""


class Token(Value):
    """What is known of a bearer token. Its secret is never stored."""

    id: str
    name: str
    role: Role
    created_at: datetime
    revoked_at: datetime | None = None
