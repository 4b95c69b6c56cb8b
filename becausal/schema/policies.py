"""Policies: versioned rules in CEL, and what they say of a case."""

from datetime import datetime
from enum import StrEnum
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from becausal.schema.access import Role
from becausal.schema.base import Value, stable_id

Case = dict[str, Any]


class FieldType(StrEnum):
    NUMBER = "number"
    INTEGER = "integer"
    TEXT = "text"
    BOOLEAN = "boolean"
    TIME = "time"
    LIST = "list"


class Exceptions(StrEnum):
    """Who may allow a case that breaks a rule."""

    REVIEWER = "reviewer"
    ADMIN = "admin"
    NEVER = "never"


def _listed(given: object) -> object:
    return [given] if isinstance(given, str) else given


class Rule(Value):
    name: str
    require: str
    unless: Annotated[list[str], BeforeValidator(_listed)] = Field(default_factory=list)
    """Exemptions: a case that meets any one of them need not meet `require`."""
    exceptions: Exceptions = Exceptions.REVIEWER
    description: str | None = None


class PolicyDefinition(Value):
    """What a policy's file holds."""

    name: str
    description: str | None = None
    fields: dict[str, FieldType]
    rules: list[Rule]


class PolicyVersion(Value):
    id: str
    name: str
    version: int
    definition: PolicyDefinition
    text: str
    """The definition as YAML, which `policy add` reads back."""
    current: bool
    added_by: str
    added_at: datetime
    reason: str | None = None


def policy_name(given: str) -> str:
    """Case and spacing do not matter."""
    return " ".join(given.lower().split())


def policy_version_id(name: str, version: int) -> str:
    return stable_id("policyversion", name, version)


class RuleState(StrEnum):
    MET = "met"
    EXEMPT = "exempt"
    BROKEN = "broken"
    UNDETERMINED = "undetermined"


class PolicyVerdict(StrEnum):
    ALLOWED = "allowed"
    NEEDS_APPROVAL = "needs_approval"
    FORBIDDEN = "forbidden"
    UNDETERMINED = "undetermined"


class RuleResult(Value):
    rule: str
    state: RuleState
    explanation: str


class PolicyCheck(Value):
    policy: str
    version: int
    verdict: PolicyVerdict
    rules: list[RuleResult]
    approver: Role | None = None
    """Who may grant the exception, when the verdict is `needs_approval`."""
    missing: list[str] = Field(default_factory=list)
    """Fields that the case lacks and that could change the verdict."""

    @property
    def broken(self) -> list[str]:
        return [result.rule for result in self.rules if result.state is RuleState.BROKEN]


def flattened(facts: Case, prefix: str = "") -> Case:
    """`{"a": {"b": 1}}` becomes `{"a.b": 1}`. A null is a fact that is not known."""
    flat: Case = {}
    for name, value in facts.items():
        if isinstance(value, dict):
            flat |= flattened(value, f"{prefix}{name}.")
        elif value is not None:
            flat[f"{prefix}{name}"] = value
    return flat


def case_of(context: Case, outcome: object) -> Case:
    """What a policy sees of a decision. Where the two share a name, what was decided counts."""
    return flattened(context) | (flattened(outcome) if isinstance(outcome, dict) else {})
