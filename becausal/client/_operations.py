"""Each call's GraphQL, and how its reply is read. There is no I/O here, so both clients share it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic import BaseModel
from pydantic.alias_generators import to_camel, to_snake

from becausal.client._arguments import Json, Record, plain
from becausal.schema.approvals import Approval, ApprovalRequest
from becausal.schema.errors import error_from
from becausal.schema.policies import PolicyCheck
from becausal.schema.precedents import PrecedentRequest, Precedents

T = TypeVar("T")
Model = TypeVar("Model", bound=BaseModel)

RECORD_DECISIONS = (
    "mutation ($decisions: [JSON!]!) { recordDecisions(decisions: $decisions) { id error errorCode } }"
)
RECORD_OUTCOME = """mutation ($decision: ID!, $outcome: JSON!) {
  recordOutcome(decision: $decision, outcome: $outcome) { id }
}"""
_APPROVAL = " ".join(map(to_camel, Approval.model_fields))
_DECISION = "{ id key title decidedAt }"
_PRECEDENTS = f"""query ($request: PrecedentRequestInput!) {{
  precedents(request: $request) {{
    warnings
    precedents {{
      id key title type status decidedAt excerpt outcome isException policy {{ name version rule }}
      score similarity why supersededBy {_DECISION} possiblySupersededBy {_DECISION}
      olderPolicy turnedOut turnedOutNote
    }}
  }}
}}"""
_CHECK = """query ($policy: String!, $case: JSON!, $version: Int) {
  checkPolicy(policy: $policy, case: $case, version: $version) {
    policy version verdict approver missing rules { rule state explanation }
  }
}"""
_FREE_FORM = {"case", "context", "outcome", "proposal"}
"""Fields whose keys are the user's own."""


@dataclass(frozen=True)
class Operation(Generic[T]):
    text: str
    variables: Json
    read: Callable[[Any], T]

    def result(self, data: Json) -> T:
        [value] = data.values()
        return self.read(value)


def record_decision(draft: Json) -> Operation[str]:
    def read(receipts: list[Json]) -> str:
        [receipt] = receipts
        if receipt["error"]:
            raise error_from(receipt["errorCode"], receipt["error"])
        return str(receipt["id"])

    return Operation(RECORD_DECISIONS, {"decisions": [draft]}, read)


def record_outcome(decision: str, draft: Json) -> Operation[None]:
    return Operation(RECORD_OUTCOME, {"decision": decision, "outcome": draft}, lambda _: None)


def find_precedents(request: PrecedentRequest) -> Operation[Precedents]:
    return Operation(_PRECEDENTS, {"request": _input(request)}, _reader(Precedents))


def check_policy(policy: str, case: Record, version: int | None) -> Operation[PolicyCheck]:
    asked = {"policy": policy, "case": plain(case), "version": version}
    return Operation(_CHECK, asked, _reader(PolicyCheck))


def request_approval(request: ApprovalRequest) -> Operation[Approval]:
    text = f"""mutation ($request: ApprovalRequestInput!) {{
      requestApproval(request: $request) {{ {_APPROVAL} }}
    }}"""
    return Operation(text, {"request": _input(request)}, _reader(Approval))


def get_approval(approval: str | Approval) -> Operation[Approval]:
    text = f"query ($id: ID!) {{ approval(id: $id) {{ {_APPROVAL} }} }}"
    return Operation(text, {"id": approval if isinstance(approval, str) else approval.id}, _reader(Approval))


def _input(request: BaseModel) -> Any:
    return _renamed(request.model_dump(mode="json", exclude_defaults=True), to_camel)


def _reader(kind: type[Model]) -> Callable[[Any], Model]:
    return lambda value: kind.model_validate(_renamed(value, to_snake))


def _renamed(value: Any, rename: Callable[[str], str]) -> Any:
    if isinstance(value, list):
        return [_renamed(item, rename) for item in value]
    if isinstance(value, dict):
        return {
            rename(key): item if key in _FREE_FORM else _renamed(item, rename) for key, item in value.items()
        }
    return value
