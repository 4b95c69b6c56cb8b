"""The keyword arguments that both clients take, and how they become requests."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from typing import Any, Generic, Literal, Required, TypedDict, TypeVar
from uuid import uuid4

from pydantic import BaseModel, ValidationError
from pydantic_core import to_jsonable_python

from becausal.schema.approvals import Approval, ApprovalRequest
from becausal.schema.decisions import Alternative, DecisionDraft, Entity, Input, OutcomeDraft
from becausal.schema.errors import InvalidInput
from becausal.schema.policies import PolicyCheck
from becausal.schema.precedents import Precedent, PrecedentRequest

T = TypeVar("T")
Model = TypeVar("Model", bound=BaseModel)
Json = dict[str, Any]
Record = Mapping[str, Any]

_LONGEST_RESULT = 50_000


@dataclass(frozen=True)
class Gathered(Generic[T]):
    """What a fetch returned, and the record of it to pass in a decision's `inputs`."""

    value: T
    input: Input


class Source(TypedDict, total=False):
    system: Required[str]
    entity: str
    query: str
    relevance: str


class DecisionArguments(TypedDict, total=False):
    id: str
    title: str
    type: str
    status: Literal["proposed", "accepted", "rejected", "deprecated", "superseded"]
    actor: str
    actor_type: str
    decided_at: date | str
    reasoning: Sequence[str]
    inputs: Sequence[Gathered[Any] | Input | Record]
    alternatives: Sequence[str | Alternative | Record]
    outcome: Any
    policy: str | PolicyCheck | Record | None
    is_exception: bool
    exception_reason: str | None
    approvers: Sequence[Record]
    approvals: Sequence[str | Approval]
    precedents: Sequence[str | Precedent | Record]
    supersedes: Sequence[str]
    entities: Sequence[str | Entity | Record]
    context: Record
    based_on: Sequence[str]


class OutcomeArguments(TypedDict, total=False):
    id: str
    note: str
    measures: Record
    observed_at: date | str
    based_on: Sequence[str]


class PrecedentArguments(TypedDict, total=False):
    top: int
    type: str
    context: Record
    ranges: Mapping[str, tuple[float | None, float | None]]
    entity: str
    since: date | str
    before: date | str
    include_automatic: bool
    entities: Sequence[str]
    policy: str
    proposal: Any
    mode: Literal["full", "vector"]


class ApprovalArguments(TypedDict, total=False):
    reason: Required[str]
    case: Record
    role: Literal["reviewer", "admin"]
    policy: str
    id: str
    expires_at: datetime | timedelta


def described(source: Source) -> Input:
    """Called before the fetch, so that a mistake in it wastes none."""
    return _checked(Input, dict(source))


def gathered(source: Input, value: T) -> Gathered[T]:
    """The record is a copy, so what the caller then does to the value does not change it."""
    try:
        result = plain(value)
    except InvalidInput:
        result = repr(value)
    if len(text := json.dumps(result, ensure_ascii=False)) > _LONGEST_RESULT:
        result = {"cut_short": True, "characters": len(text), "start": text[: _LONGEST_RESULT // 2]}
    return Gathered(value, source.model_copy(update={"result": result, "retrieved_at": datetime.now(UTC)}))


def decision_draft(rationale: str, arguments: DecisionArguments) -> Json:
    """It always has an id, so sending it twice records it once."""
    given: Json = {**arguments, "rationale": rationale, "id": arguments.get("id") or uuid4().hex}
    for name in ("inputs", "approvals", "precedents"):
        if isinstance(given.get(name), Sequence) and not isinstance(given[name], str):
            given[name] = [_reference(each) for each in given[name]]
    if isinstance(policy := given.get("policy"), PolicyCheck):
        given["policy"] = {
            "name": policy.policy,
            "version": policy.version,
            "rule": ", ".join(policy.broken) or None,
        }
    elif isinstance(policy, str):
        given["policy"] = {"name": policy}
    return _sent(_checked(DecisionDraft, given))


def outcome_draft(verdict: str, arguments: OutcomeArguments) -> Json:
    given = {**arguments, "verdict": verdict, "id": arguments.get("id") or uuid4().hex}
    return _sent(_checked(OutcomeDraft, given))


def precedent_request(text: str, arguments: PrecedentArguments) -> PrecedentRequest:
    given: Json = dict(arguments)
    ranges = [
        {"name": name, "low": low, "high": high} for name, (low, high) in given.pop("ranges", {}).items()
    ]
    names = ("type", "context", "entity", "since", "before", "include_automatic")
    wanted = {name: given.pop(name) for name in names if name in given}
    return _checked(PrecedentRequest, {**given, "text": text, "filter": wanted | {"ranges": ranges}})


def approval_request(subject: str, arguments: ApprovalArguments) -> ApprovalRequest:
    given: Json = {**arguments, "subject": subject}
    if isinstance(given.get("expires_at"), timedelta):
        given["expires_at"] += datetime.now(UTC)
    return _checked(ApprovalRequest, given)


def plain(value: Any) -> Any:
    """As JSON holds it. Models, dataclasses, dates and the numbers of `decimal` and NumPy all convert."""
    try:
        converted = to_jsonable_python(_decimals_as_numbers(value), fallback=_unwrapped)
        json.dumps(converted, allow_nan=False, ensure_ascii=False).encode()
    except (ValueError, TypeError, RecursionError) as error:
        raise InvalidInput(f"A value cannot be kept as JSON: {str(error)[:200]}.") from None
    return converted


def _decimals_as_numbers(value: Any) -> Any:
    """Pydantic would make them text, which no policy could compare."""
    if isinstance(value, Mapping):
        return {name: _decimals_as_numbers(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_decimals_as_numbers(item) for item in value]
    return float(value) if isinstance(value, Decimal) else value


def _unwrapped(value: Any) -> Any:
    if not hasattr(value, "tolist"):
        raise TypeError(f"{type(value).__name__} has no form in JSON")
    return value.tolist()


def _reference(value: object) -> object:
    if isinstance(value, Gathered):
        return value.input
    if isinstance(value, Precedent):
        return {"id": value.id, "relevance": "; ".join(value.why) or None}
    return value.id if isinstance(value, Approval) else value


def _checked(kind: type[Model], given: Json) -> Model:
    try:
        return kind.model_validate(plain(given))
    except ValidationError as error:
        first = error.errors()[0]
        field = ".".join(map(str, first["loc"]))
        raise InvalidInput(f"{field}: {first['msg'].removeprefix('Value error, ')}.") from None


def _sent(draft: BaseModel) -> Json:
    return draft.model_dump(mode="json", exclude_defaults=True)
