"""The parts of an answer."""

import datetime as dt

import strawberry

from becausal.gql.areas.decision_types import Verdict
from becausal.gql.areas.worldmodel_types import Scope, StatedLimit
from becausal.gql.context import described, expose
from becausal.gql.registry import node_type
from becausal.gql.scalars import BigInt
from becausal.reasoning.exploring import values
from becausal.schema.advice import QuestionKind
from becausal.schema.advice_answer import (
    Confidence,
    ConflictKind,
    Direction,
    EscalationReason,
    PathStrength,
    Standing,
)
from becausal.schema.claims import Movement
from becausal.schema.decisions import DecisionStatus
from becausal.schema.worldmodel import Strength

expose(QuestionKind, "What a question asks for.")
expose(Direction, "Where an outcome goes: mixed if credible paths oppose, unknown if no approved one says.")
expose(Confidence, "That the direction is right. It says nothing of the effect's size.")
expose(PathStrength, "A path is as strong as its weakest edge.")
expose(Standing, "How a change stands against a limit.")
expose(ConflictKind, "What has happened that the model does not reflect.")
expose(EscalationReason, "Why the model should be built anew.")

_CITATIONS = "Numbers, from 1, into the answer's evidence."


@strawberry.type(description="Something that a question names, and which way it goes.")
class Move:
    phrase: str = described("What moves.")
    direction: Movement | None = described("The change that is asked about, hoped for or seen.")
    size: float | None = described("How far.")
    unit: str | None = described("The size's unit; `%` for a relative change.")


@strawberry.type(description="A size that a question gives, for its own answer only.")
class Assumption:
    effect: str = described("What the lever moves.")
    elasticity: float = described("Per cent of that for each per cent of the lever.")


@strawberry.type(description="A question, and how it was read.")
class QuestionReading:
    text: str = described("Its words.")
    kind: QuestionKind = described("What it asks for.")
    levers: list[Move] = described("What it changes.")
    outcomes: list[Move] = described("What it asks about. With none, the answer covers all of the model's.")
    constraints: list[StatedLimit] = described("The limits that it sets.")
    assumption: Assumption | None = described("The elasticity that it states.")
    compare: list[float] = described("Other sizes of the first lever.")
    horizon: str | None = described("The time that it names.")
    domain: str | None = described("The domain that it was held to.")
    about: str | None = described("The segment that the evidence was narrowed to.")
    since: dt.date | None = described("The date that the evidence was narrowed to.")
    notes: list[str] = described("What was assumed in reading it.")


@strawberry.type(description="A sentence, and the quotes behind it.")
class Remark:
    text: str = described("The sentence.")
    citations: list[int] = described(_CITATIONS)


@strawberry.type(description="An edge of the model, weighed on the claims that fit the question.")
class AnswerStep:
    cause: str = described("Its cause.")
    effect: str = described("Its effect.")
    sign: str | None = described("`+`, `-`, or null if no direction is known.")
    strength: Strength = described("How well it is supported.")
    confidence: float = described("That it exists with this sign.")
    sources: int = described("Independent sources for it.")
    dissenting_sources: int = described("Independent sources against it.")
    basis: str = described("What it rests on, in words.")
    size: str | None = described("Its size, if the model has one.")
    citations: list[int] = described(_CITATIONS)
    against: list[int] = described("Citations of what opposes it.")


@strawberry.type(description="One way by which a lever reaches an outcome.")
class AnswerPath:
    text: str = described("Drawn as `price ─(+)→ churn ─(−)→ revenue`.")
    outcome: str = described("The outcome, as the question names it.")
    direction: Direction = described("Where this path alone takes the outcome.")
    strength: PathStrength = described("That of its weakest edge.")
    confidence: float = described("The product of its edges' confidences.")
    steps: list[AnswerStep] = described("Its edges, in order.")


@strawberry.type(description="A change, within the bounds that the sizes' intervals allow.")
class Estimate:
    value: float = described("The best estimate.")
    low: float = described("The lower bound.")
    high: float = described("The upper bound.")
    unit: str | None = described("`%` for a relative change.")


@strawberry.type(description="What one size of the lever would do.")
class Scenario:
    change: str = described("The lever's change.")
    estimate: Estimate = described("The outcome's.")


@strawberry.type(description="What to allow for when measuring one lever's effect.")
class Adjustment:
    lever: str = described("The lever's variable.")
    confounders: list[str] = described("Common causes of it and the outcome.")
    adjustment_set: list[str] | None = described("A minimal set to hold fixed; null if none exists.")


@strawberry.type(description="What the levers do to one outcome.")
class Effect:
    outcome: str = described("The outcome.")
    direction: Direction = described("Where it goes.")
    confidence: Confidence = described("In that direction.")
    summary: str = described("The same, in a sentence.")
    welcome: bool | None = described("Whether that is the way that it is wanted to go.")
    path_count: int = described("How many paths lead there, drawn or not.", graphql_type=BigInt)
    estimate: Estimate | None = described("How far it goes, where the model has the sizes.")
    method: str | None = described("How the estimate was worked out.")
    scenarios: list[Scenario] = described("Other sizes of the lever.")
    break_even: list[str] = described("What would leave the outcome unchanged.")
    mediators: list[str] = described("The variables through which the levers act.")
    moderators: list[Remark] = described("What makes the effect stronger or weaker.")
    loops: list[str] = described("Feedback loops that the leading path is part of.")
    latent: list[str] = described("Mediators and confounders that cannot be measured.")
    adjustments: list[Adjustment] = described("The confounding of each lever.")
    segments: list[Remark] = described("For whom, where or when the sources disagree.")


@strawberry.type(description="One kind of cause of an outcome.")
class Cause:
    kind: str = described("Its name.")
    count: int = described("In how many distinct documents or incidents it is named.")
    counted: str = described("`document` or `incident`.")
    sign: str | None = described("`+` if more of it raises the outcome.")
    reviewed: bool = described("Whether an approved model holds it.")
    controllable: bool = described("Whether a reviewer marked it as ours to move.")
    examples: list[str] = described("Narrower causes that it takes in.")
    note: str | None = described("What it acts through, and whether it has lately moved.")
    citations: list[int] = described(_CITATIONS)


@strawberry.type(description="A limit of the model or of the question, checked against the change.")
class ConstraintCheck:
    constraint: str = described("The limit, in its author's words.")
    standing: Standing = described("How the change stands against it.")
    reason: str = described("Why.")


@node_type(
    description="Something that has happened lately, or since the model was drafted.",
    load=values.get_conflicts,
)
class Conflict:
    kind: ConflictKind = described("Its kind.")
    critical: bool = described("Whether it could overturn the answer.")
    text: str = described("What it is.")
    variables: list[str] = described("The two ends of an edge, or the variable that moved.")
    citations: list[int] = described(_CITATIONS)


@strawberry.type(description="A call to build the model anew. It does not replace the answer.")
class Escalation:
    reasons: list[EscalationReason] = described("Why.")
    message: str = described("The same, in words.")
    scope: Scope = described("What to build.")
    command: str = described("The command that builds it.")


@strawberry.type(description="An earlier decision on the matter of a question, as it now stands.")
class RelatedDecision:
    id: strawberry.ID = described("The decision's id.")
    key: str = described("Its author's own id.")
    title: str = described("Its title.")
    decided_at: dt.datetime = described("When it was decided.")
    status: DecisionStatus = described("Whether it stands.")
    superseded_by: list[str] = described("The keys of the decisions that replace it.")
    possibly_superseded_by: list[str] = described("The keys of those that seem to reverse it.")
    turned_out: Verdict | None = described("How it turned out, if that was recorded.")
    turned_out_note: str | None = described("What was said of that.")


@strawberry.type(description="A belief that bears on a question, as it stood when that was asked.")
class RelatedBelief:
    id: strawberry.ID = described("The belief's id.")
    statement: str = described("What is believed.")
    confidence: float = described("How surely, from 0 to 1.")
    cases_for: int = described("How many tracked results bear it out.")
    cases_against: int = described("How many do not.")
