"""An engagement and its parts."""

import datetime as dt
from typing import Any

import strawberry

from becausal.gql.areas.advice_types import ConstraintCheck
from becausal.gql.areas.precedents import Precedent
from becausal.gql.areas.predictions import AccuracyRecord, Belief, Prediction
from becausal.gql.context import Info, described, expose
from becausal.gql.loading import batched
from becausal.gql.registry import node_type
from becausal.reasoning.engagements import context, drafts, parts, service
from becausal.schema import engagements as kept
from becausal.schema.claims import Movement
from becausal.schema.engagement_drafts import Grade
from becausal.schema.engagement_scores import HypothesisStatus
from becausal.schema.engagements import (
    Conclusion,
    EngagementStatus,
    HypothesisOrigin,
    Phase,
    ReassessmentTrigger,
)

expose(Grade, "How complex or risky a hypothesis is.")
expose(HypothesisOrigin, "Where a hypothesis came from.")
expose(HypothesisStatus, "Where a hypothesis stands.")
expose(Phase, "How far an implementation has got.")
expose(ReassessmentTrigger, "What called for a reassessment.")
expose(Conclusion, "What a reassessment found of a hypothesis as a whole.")
expose(EngagementStatus, "Open until a choice, then tracking, and closed once complete or rolled back.")


@strawberry.type(description="A level of a metric, and the satisfaction that it gives.")
class Anchor:
    value: float = described("The level.")
    satisfaction: float = described("From 1 to 10.")


@node_type(description="Something that an engagement cares about.", load=parts.get_parts)
class Outcome:
    name: str = described("Its name within the engagement.")
    statement: str | None = described("What is wanted.")
    importance: int = described("From 1 to 10.")
    satisfaction: int = described("From 1 to 10.")
    opportunity: int = described("Twice the importance, less the satisfaction.")
    metric: str | None = described("The name of the metric that measures it.")
    unit: str | None = described("The metric's unit.")
    direction: Movement | None = described("The way in which it should move.")
    benchmark: float | None = described("A level that would be good.")
    baseline: float | None = described("The level that its author gave.")
    baseline_on: dt.date | None = described("When that was measured.")
    threshold: float | None = described("An alert fires when the metric is worse than this.")
    anchors: list[Anchor] = described("The points of its satisfaction scale that its author set.")


@node_type(description="A change of an outcome's importance or satisfaction.", load=parts.get_parts)
class OutcomeChange:
    outcome: str = described("The outcome's name.")
    importance_before: int = described("What its importance was.")
    importance: int = described("What it became.")
    satisfaction_before: int = described("What its satisfaction was.")
    satisfaction: int = described("What it became.")
    reason: str = described("Why.")
    measured: bool = described("Whether it came from the metric, and not from a person.")
    changed_by: str = described("Who made it.")
    changed_on: dt.date = described("When.")


@node_type(description="Something that could be done, as written or generated.", load=parts.get_parts)
class Hypothesis:
    name: str = described("Its name within the engagement.")
    title: str = described("What would be done.")
    description: str | None = described("More about it.")
    origin: HypothesisOrigin = described("Where it came from.")
    tags: list[str] = described("Kinds of change, by which beliefs are matched.")
    lever: str | None = described("The world model's variable that it moves.")
    lever_direction: Movement | None = described("Which way.")
    combines: list[str] = described("The names of its parts, if it is a compound.")
    deferred: str | None = described("Why it is put off, if it is.")


@strawberry.type(description="What a hypothesis is now expected to do to one outcome.")
class ExpectedEffect:
    outcome: str = described("The outcome's name.")
    points: int = described("The change in satisfaction.")
    confidence: float = described("From 0 to 1.")
    sized: bool = described("False where only the direction is predicted, and the points are a convention.")


@strawberry.type(description="What a belief does to a hypothesis.")
class BeliefEffect:
    belief: Belief = described("The belief. Its `points` are the estimate.")
    outcome: str | None = described("The engagement's name for its outcome. Null if the frame lacks it.")
    reason: str = described("Why it applies.")
    penalty: float = described("What it takes from the score. Zero if the hypothesis already allows for it.")
    bundle: str | None = described("What to do along with it.")


@strawberry.type(description="A hypothesis's benefit as one stakeholder sees it.")
class StakeholderUtility:
    stakeholder: str = described("Their name.")
    utility: float = described("On the scale of the score.")


@strawberry.type(description="A hypothesis with replies and beliefs applied, and its score.")
class ScoredHypothesis:
    hypothesis: Hypothesis = described("As written or generated.")
    status: HypothesisStatus = described("Where it stands.")
    score: float = described("Benefit, less cost and penalty.")
    benefit: float = described("Ten times the weighted gain in satisfaction that is expected.")
    cost: float = described("What complexity and risk take from the benefit.")
    penalty: float = described("What beliefs take from it.")
    complexity: Grade = described("As revised.")
    risk: Grade = described("As revised.")
    expects: list[ExpectedEffect] = described("As revised and, for a compound, combined.")
    utilities: list[StakeholderUtility] = described("For each stakeholder.")
    beliefs: list[BeliefEffect] = described("Those that bear on it.")
    constraints: list[ConstraintCheck] = described("How it stands with each.")
    revisions: list[str] = described("What replies changed.")
    obstacle: str | None = described("Why it should not be chosen, whatever its score.")


@node_type(description="What a person said to a validation question, or about the choice.")
class Reply:
    text: str = described("Their words.")
    yes: bool | None = described("Null if it could not be told.")
    engine: str = described("What read it.")
    replied_by: str = described("Who said it.")
    replied_on: dt.date = described("When.")


@node_type(description="Something to find out before choosing.", load=parts.get_parts)
class ValidationQuestion:
    name: str = described("Its name within the engagement.")
    text: str = described("The question.")
    statement: str | None = described("What a yes means.")
    reply: Reply | None = described("The latest.")


@node_type(description="An implementation's move to another phase.")
class PhaseChange:
    phase: Phase = described("The phase that it entered.")
    changed_on: dt.date = described("When.")
    changed_by: str = described("Who said so.")
    note: str | None = described("What they added.")


@node_type(description="A comparison of every outcome with what was predicted for it.", load=parts.get_parts)
class Reassessment:
    assessed_on: dt.date = described("The day as of which it was made.")
    trigger: ReassessmentTrigger = described("What called for it.")
    interim: bool = described("It came early, so a shortfall is not yet held against the hypothesis.")
    conclusion: Conclusion = described("What it found.")
    summary: str = described("The same, in words.")
    lesson: str | None = described("What to do differently next time.")
    cautions: list[str] = described("What weakens its estimates.")
    records: list[AccuracyRecord] = described("One for each outcome.")
    beliefs: list[strawberry.ID] = described("The beliefs that it formed or weighed.")
    nudges: list[strawberry.ID] = described("The nudge that it raised, if any.")
    draft: str | None = described("The version of the world model that it opened for review.")


@node_type(description="The carrying out of a chosen hypothesis.", load=parts.get_parts)
class Implementation:
    hypothesis: str = described("The hypothesis's name.")
    decision: strawberry.ID = described("The decision that chose it.")
    phase: Phase = described("How far it has got.")
    chosen_on: dt.date = described("When it was chosen.")
    chosen_by: str = described("Who confirmed it.")
    score: float = described("The hypothesis's score at the time.")
    reassess_on: dt.date | None = described("When the next reassessment is due.")
    predictions: list[Prediction] = described("One for each outcome.")
    changes: list[PhaseChange] = described("Its phases, oldest first.")
    reassessments: list[Reassessment] = described("Oldest first.")


@node_type(description="Something that a reply or a result showed, kept for later engagements.")
class Experience:
    gist: str = described("What it showed.")
    learned_on: dt.date = described("When.")


@node_type(description="Something that a reply told of an entity or a person.", load=parts.get_traits)
class Trait:
    subject: str = described("The entity's or person's name.")
    name: str = described("What it is about.")
    value: str = described("What was said.")
    learned_on: dt.date = described("When.")


@strawberry.type(description="What the organisation already knows that bears on an engagement.")
class ContextPackage:
    experiences: list[Experience] = described("Its own, its entities', and those near in meaning.")
    beliefs: list[Belief] = described("Those that act on its hypotheses, then those near in meaning.")
    precedents: list[Precedent] = described("Like decisions, with how they turned out.")
    traits: list[Trait] = described("Of its entities.")
    profile: list[Trait] = described("Of its owner.")


@node_type(description="One problem, from its framing to the results.", load=service.get_engagements)
class Engagement:
    title: str = described("What it is about.")
    status: EngagementStatus = described("How far it has got.")
    owner: str = described("Who opened it.")
    opened_on: dt.date = described("When.")
    request: str | None = described("What was asked for.")
    domain: str | None = described("The field that it belongs to, which scopes beliefs.")
    model: str | None = described("The version of the world model that it uses.")
    notes: list[str] = described("What was assumed in drawing it up.")
    outcome_changes: list[OutcomeChange] = described("Changes of importance and satisfaction, oldest first.")
    questions: list[ValidationQuestion] = described("What to find out before choosing.")
    offered: str | None = described("The name of the hypothesis that awaits confirmation.")
    implementation: Implementation | None = described("Null until a hypothesis is chosen.")

    @strawberry.field(graphql_type=list[Outcome], description="Its outcomes, the largest opportunity first.")
    @staticmethod
    def outcomes(engagement: strawberry.Parent[kept.Engagement]) -> list[kept.Outcome]:
        return engagement.ranking

    @strawberry.field(
        description="Its frame, hypotheses and questions in YAML, as `reviseEngagement` takes them."
    )
    @staticmethod
    def definition(engagement: strawberry.Parent[kept.Engagement]) -> str:
        return drafts.as_yaml(engagement)

    @strawberry.field(graphql_type=list[ScoredHypothesis], description="Its hypotheses, the best first.")
    @staticmethod
    async def scores(engagement: strawberry.Parent[kept.Engagement], info: Info) -> Any:
        return await batched(info, service.get_scores, engagement.id)

    @strawberry.field(graphql_type=ContextPackage, description="Related experiences, beliefs and precedents.")
    @staticmethod
    async def context(engagement: strawberry.Parent[kept.Engagement], info: Info) -> Any:
        return await batched(info, context.context_packages, engagement.id)
