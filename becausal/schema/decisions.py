"""A decision as its author gives it, and as it is kept."""

import datetime as dt
import json
import re
from enum import StrEnum
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, JsonValue, StringConstraints, model_validator

from becausal.schema.base import Value, stable_id
from becausal.schema.documents import ReadOptions
from becausal.schema.ingest import LONGEST_NAME, StoredFile

LONGEST_RATIONALE = 500_000
LARGEST_BATCH = 200
_LONGEST_JSON = 200_000
_GRAPH_ID = re.compile(r"decision_[0-9a-f]{12,20}")


def _from_text(value: object) -> object:
    """Pydantic would read 20240131 as seconds since 1970."""
    if isinstance(value, int | float):
        raise ValueError("give a date such as 2024-01-31, not a number")
    return dt.datetime.fromisoformat(value.strip()) if isinstance(value, str) else value


def _in_utc(moment: dt.datetime) -> dt.datetime:
    if not 1000 < moment.year < 9000:
        raise ValueError("the year is out of range")
    return moment.astimezone(dt.UTC) if moment.tzinfo else moment.replace(tzinfo=dt.UTC)


def _storable(value: Any) -> Any:
    text = json.dumps(value, allow_nan=False, ensure_ascii=False)
    if len(text.encode()) > _LONGEST_JSON:
        raise ValueError(f"it is over {_LONGEST_JSON:,} bytes as JSON; keep what the decision rested on")
    return value


def _number_as_text(value: object) -> object:
    return str(value) if isinstance(value, int | float) and not isinstance(value, bool) else value


def _plain_word(value: object) -> object:
    return re.sub(r"[\s-]+", "_", value.strip().lower()) if isinstance(value, str) else value


Moment = Annotated[dt.datetime, BeforeValidator(_from_text), AfterValidator(_in_utc)]
"""A date means its midnight, and a time with no zone is in UTC."""
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=300)]
Label = Annotated[Name, BeforeValidator(_number_as_text)]
"""An id or a version, which exports often give as a number."""
Word = Annotated[Name, BeforeValidator(_plain_word)]
PolicyName = Annotated[Name, AfterValidator(lambda name: " ".join(name.lower().split()))]
Remark = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=20_000)]
Rationale = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_RATIONALE)
]
Data = Annotated[JsonValue, AfterValidator(_storable)]
Fields = Annotated[dict[Name, JsonValue], AfterValidator(_storable)]


def decision_id(name: str) -> str:
    """The graph's id for a decision that is named by that id, or by its author's own."""
    name = name.strip()
    return name if _GRAPH_ID.fullmatch(name) else stable_id("decision", name)


class DecisionStatus(StrEnum):
    PROPOSED = "proposed"
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    DEPRECATED = "deprecated"
    SUPERSEDED = "superseded"


class Entity(Value):
    """A customer, service or anything else that decisions are about. Case and spacing do not matter."""

    name: Name
    kind: Word | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, given: object) -> object:
        return {"name": given} if isinstance(given, str) else given

    @property
    def key(self) -> str:
        return " ".join(self.name.casefold().split())

    @property
    def id(self) -> str:
        return stable_id("entity", self.key)


class Input(Value):
    """Something that was looked up in order to decide."""

    system: Name
    entity: Name | None = None
    query: Remark | None = None
    result: Data = None
    relevance: Remark | None = None
    retrieved_at: Moment | None = None


class Alternative(Value):
    option: Remark
    why_not: Remark | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_option(cls, given: object) -> object:
        return {"option": given} if isinstance(given, str) else given


class PolicyUse(Value):
    """The policy need not be kept in Becausal. If it is, no version means the one in force."""

    name: PolicyName
    version: Label | None = None
    rule: Remark | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, given: object) -> object:
        return {"name": given} if isinstance(given, str) else given


class Approver(Value):
    name: Name
    role: Name | None = None
    approved_at: Moment | None = None
    note: Remark | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, given: object) -> object:
        return {"name": given} if isinstance(given, str) else given


class Followed(Value):
    """An earlier decision that this one took as its precedent."""

    id: Label
    relevance: Remark | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_id(cls, given: object) -> object:
        return {"id": given} if isinstance(given, str | int) else given


class DecisionDraft(Value):
    """Only the rationale is required. Wherever a decision is named, either of its ids will do."""

    rationale: Rationale
    id: Label | None = None
    """The author's own id, kept as `key`. It makes recording harmless to repeat."""
    title: Name | None = None
    type: Word = "decision"
    """Such as exception, approval, escalation, override, policy_application or synthesis."""
    status: Annotated[DecisionStatus, BeforeValidator(_plain_word)] = DecisionStatus.ACCEPTED
    actor: Name | None = None
    """Who decided, if not the caller."""
    actor_type: Word | None = None
    decided_at: Moment | None = None
    reasoning: tuple[Remark, ...] = Field((), max_length=200)
    inputs: tuple[Input, ...] = Field((), max_length=200)
    alternatives: tuple[Alternative, ...] = Field((), max_length=200)
    outcome: Data = None
    """What was decided. How that turned out is recorded later."""
    policy: PolicyUse | None = None
    is_exception: bool = False
    exception_reason: Remark | None = None
    approvers: tuple[Approver, ...] = Field((), max_length=200)
    """As the author tells it. Those of `approvals` are known for certain."""
    approvals: tuple[Name, ...] = Field((), max_length=200)
    """Ids of granted approval requests."""
    precedents: tuple[Followed, ...] = Field((), max_length=200)
    supersedes: tuple[Label, ...] = Field((), max_length=200)
    entities: tuple[Entity, ...] = Field((), max_length=200)
    context: Fields = Field({}, max_length=200)
    based_on: tuple[Name, ...] = Field((), max_length=200)
    """Ids of the answers, model versions, reports, hypotheses or nudges that it relied on."""

    @model_validator(mode="after")
    def _mark_exception(self) -> Self:
        if self.exception_reason or self.type == "exception":
            object.__setattr__(self, "is_exception", True)
        return self


class Verdict(StrEnum):
    GOOD = "good"
    MIXED = "mixed"
    BAD = "bad"


class OutcomeDraft(Value):
    """How a decision turned out. There may be several over time; the one observed last counts."""

    verdict: Verdict
    note: Remark | None = None
    measures: Fields = Field({}, max_length=200)
    observed_at: Moment | None = None
    based_on: tuple[Name, ...] = Field((), max_length=200)
    """Ids of the assessments or other records that show it."""
    id: Name | None = None
    """The author's own id, which makes recording harmless to repeat."""


class DecisionOutcome(Value):
    id: str
    number: int
    """Its place among the decision's amendments and outcomes."""
    verdict: Verdict
    note: str | None = None
    measures: dict[str, JsonValue] = Field({})
    observed_at: dt.datetime
    based_on: tuple[str, ...] = ()
    recorded_by: str
    recorded_at: dt.datetime


class Changes(Value):
    """What an amendment may replace. Keys of `context` are merged in, and a null removes one."""

    title: Name | None = None
    status: DecisionStatus | None = None
    rationale: Rationale | None = None
    reasoning: tuple[Remark, ...] | None = Field(None, max_length=200)
    alternatives: tuple[Alternative, ...] | None = Field(None, max_length=200)
    outcome: Data = None
    context: Fields | None = Field(None, max_length=200)

    @property
    def given(self) -> dict[str, Any]:
        return {name: value for name, value in self if value is not None}


class DecisionRef(Value):
    id: str
    key: str
    title: str
    decided_at: dt.datetime


class Amendment(Value):
    id: str
    number: int
    """Its place among the decision's amendments and outcomes."""
    reason: str
    changes: Changes
    superseded_by: DecisionRef | None = None
    amended_by: str
    amended_at: dt.datetime


class RecordedApprover(Approver):
    approval: str | None = None
    """The granted request. With none, it is the author's word."""


class FollowedRef(DecisionRef):
    relevance: str | None = None


class IncidentRef(Value):
    id: str
    summary: str


class Decision(Value):
    """As it stands, with its amendments applied. Its journal has it as it was recorded."""

    id: str
    key: str
    """Its author's own id or, with none, the same as `id`."""
    title: str
    type: str
    status: DecisionStatus
    actor: str
    actor_type: str | None = None
    decided_at: dt.datetime
    rationale: str
    """Empty once the document that it was imported from has been erased."""
    reasoning: tuple[str, ...] = ()
    inputs: tuple[Input, ...] = ()
    alternatives: tuple[Alternative, ...] = ()
    outcome: JsonValue = None
    policy: PolicyUse | None = None
    is_exception: bool = False
    exception_reason: str | None = None
    approvers: tuple[RecordedApprover, ...] = ()
    precedents: tuple[FollowedRef, ...] = ()
    supersedes: tuple[DecisionRef, ...] = ()
    superseded_by: tuple[DecisionRef, ...] = ()
    possibly_superseded_by: tuple[DecisionRef, ...] = ()
    cites: tuple[DecisionRef, ...] = ()
    entities: tuple[Entity, ...] = ()
    context: dict[str, JsonValue] = Field({})
    based_on: tuple[str, ...] = ()
    document: str | None = None
    document_id: str | None = None
    incidents: tuple[IncidentRef, ...] = ()
    amendments: tuple[Amendment, ...] = ()
    outcomes: tuple[DecisionOutcome, ...] = ()
    """How it turned out, in the order observed."""
    automatic: bool = False
    """One of Becausal's own traces, such as approving a model."""
    erased: bool = False
    recorded_by: str
    recorded_at: dt.datetime
    audit_id: str

    @property
    def turned_out(self) -> DecisionOutcome | None:
        return self.outcomes[-1] if self.outcomes else None

    def changed(self, *every: Changes) -> "Decision":
        decision = self
        for changes in every:
            merged = decision.context | (changes.context or {})
            removed = {name for name, value in (changes.context or {}).items() if value is None}
            context = {name: value for name, value in merged.items() if name not in removed}
            decision = decision.model_copy(update=changes.given | {"context": context})
        return decision


class ReceiptStatus(StrEnum):
    ADDED = "added"
    UNCHANGED = "unchanged"
    AMENDED = "amended"
    FAILED = "failed"


class Receipt(Value):
    """What became of one decision of a batch or an import."""

    id: str | None
    key: str
    status: ReceiptStatus
    error: str | None = None
    error_code: str | None = None
    notices: tuple[str, ...] = ()


class ImportRequest(Value):
    """JSON Lines files, tables, or the files of a folder of decision records."""

    source: str = Field(min_length=1, max_length=LONGEST_NAME)
    files: tuple[StoredFile, ...] = Field(min_length=1)
    folder: bool = False
    """In a folder, whatever is not a decision record is passed over."""
    options: ReadOptions = ReadOptions()


class DecisionFilter(Value):
    type: Word | None = None
    status: DecisionStatus | None = None
    actor: Name | None = None
    entity: Name | None = None
    policy: PolicyName | None = None
    based_on: Name | None = None
    since: Moment | None = None
    before: Moment | None = None
    include_automatic: bool = False


class EntryKind(StrEnum):
    CONTEXT_GATHERED = "context_gathered"
    PRECEDENT_REFERENCED = "precedent_referenced"
    APPROVAL_GIVEN = "approval_given"
    DECISION_MADE = "decision_made"
    DECISION_AMENDED = "decision_amended"
    OUTCOME_RECORDED = "outcome_recorded"


class JournalEntry(Value):
    sequence: int
    kind: EntryKind
    at: dt.datetime
    actor: str
    summary: str
    data: dict[str, JsonValue]


class Reversal(Value):
    """A later decision that seems to undo an earlier one, though nobody said so."""

    earlier: DecisionRef
    later: DecisionRef
    reason: str
