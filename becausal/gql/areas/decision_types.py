"""The parts of a decision."""

import datetime as dt

import strawberry
from strawberry.scalars import JSON

from becausal.gql.context import described, expose
from becausal.schema.decisions import DecisionStatus, EntryKind, ReceiptStatus
from becausal.schema.decisions import Verdict as Verdict

expose(DecisionStatus, "Whether a decision stands.")
expose(ReceiptStatus, "What became of a decision that was sent.")
expose(EntryKind, "What an entry of a decision's journal tells of.")
strawberry.enum(
    Verdict, name="DecisionVerdict", description="How a decision turned out.", graphql_name_from="value"
)


@strawberry.type(description="Enough of a decision to name it.")
class DecisionRef:
    id: strawberry.ID = described("Its id.")
    key: str = described("Its author's own id.")
    title: str = described("Its title.")
    decided_at: dt.datetime = described("When it was decided.")


@strawberry.type(description="A decision that another took as its precedent.")
class FollowedDecision(DecisionRef):
    relevance: str | None = described("Why it bore on the case.")


@strawberry.type(description="Something that was looked up in order to decide.")
class DecisionInput:
    system: str = described("Where it was looked up.")
    entity: str | None = described("The kind of record.")
    query: str | None = described("What was asked.")
    result: JSON | None = described("What came back.")
    relevance: str | None = described("Why it mattered.")
    retrieved_at: dt.datetime | None = described("When.")


@strawberry.type(description="An option that was passed over.")
class Alternative:
    option: str = described("What it was.")
    why_not: str | None = described("Why it was not taken.")


@strawberry.type(description="The policy that a decision fell under.")
class PolicyUse:
    name: str = described("Its name. It need not be kept in Becausal.")
    version: str | None = described("The version that applied.")
    rule: str | None = described("The rule that applied.")


@strawberry.type(description="Someone who approved a decision.")
class Approver:
    name: str = described("Who.")
    role: str | None = described("In what role.")
    approved_at: dt.datetime | None = described("When.")
    note: str | None = described("What they said.")
    approval: strawberry.ID | None = described("The granted request. With none, it is the author's word.")


@strawberry.type(description="A customer, service or anything else that a decision is about.")
class NamedEntity:
    name: str = described("Its name.")
    kind: str | None = described("Such as customer or service.")


@strawberry.type(description="An incident that a decision's text names.")
class CitedIncident:
    id: strawberry.ID = described("Its id.")
    summary: str = described("The heading of its report.")


@strawberry.type(description="One step in a decision's history.")
class JournalEntry:
    sequence: int = described("Its place, from 1.")
    kind: EntryKind = described("What it tells of.")
    at: dt.datetime = described("When.")
    actor: str = described("Who did it.")
    summary: str = described("What happened, in a line.")
    data: JSON = described("All that was recorded with it.")


@strawberry.type(description="What became of one decision that was sent.")
class Receipt:
    id: strawberry.ID | None = described("The decision's id, unless it failed.")
    key: str = described("Its author's own id.")
    status: ReceiptStatus = described("Whether it was added, was there already, or failed.")
    error: str | None = described("Why it failed.")
    error_code: str | None = described("The kind of failure, as in `extensions.code`.")


@strawberry.type(description="A later decision that seems to undo an earlier one, though nobody said so.")
class Reversal:
    earlier: DecisionRef = described("The one that is possibly superseded.")
    later: DecisionRef = described("The one that seems to undo it.")
    reason: str = described("What in their words suggests it.")
