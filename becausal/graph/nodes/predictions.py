"""Predictions, how they turned out, and what was learned."""

from neomodel import (
    ArrayProperty,
    BooleanProperty,
    DateTimeNeo4jFormatProperty,
    FloatProperty,
    IntegerProperty,
    RelationshipTo,
    StringProperty,
    ZeroOrOne,
)

from becausal.graph.nodes.base import Day, Node

_ANSWER = "becausal.graph.nodes.advice.Answer"
_EDGE = "becausal.graph.nodes.worldmodel.CausalEdge"
_ENTITY = "becausal.graph.nodes.decisions.Entity"
_HYPOTHESIS = "becausal.graph.nodes.engagements.Hypothesis"
_REASSESSMENT = "becausal.graph.nodes.implementations.Reassessment"


class Prediction(Node):
    """What a chosen hypothesis or a tracked answer said that one outcome would do, as frozen."""

    __optional_labels__ = ("Sealed",)
    caption = "outcome"
    sealed = (
        *("outcome", "made_on", "direction", "confidence", "points", "targeted", "metric", "baseline"),
        *("baseline_on", "stale", "threshold", "satisfaction", "anchor_values", "anchor_scores"),
    )
    sealed_links = ("MADE_BY", "USED")
    leans_on = ("hypothesis", "answer", "edges")
    made_at = "made_on"

    outcome = StringProperty(required=True)
    """The outcome's name."""
    made_on = Day(required=True)
    """The day on which it was frozen."""
    direction = StringProperty()
    """Which way the metric would go. None predicts no change."""
    confidence = FloatProperty()
    """From 0 to 1."""
    points = IntegerProperty()
    """The change in satisfaction, unless only a direction was predicted."""
    targeted = BooleanProperty(required=True)
    """Whether the change was meant to move this outcome."""
    metric = StringProperty()
    """The metric's name."""
    baseline = FloatProperty()
    """The metric's level beforehand."""
    baseline_on = Day()
    """When the baseline was measured."""
    stale = BooleanProperty(required=True)
    """Whether the baseline was old when it was frozen."""
    threshold = FloatProperty()
    """The level past which an alert fires."""
    satisfaction = IntegerProperty()
    """At the time of the choice."""
    anchor_values = ArrayProperty(FloatProperty())
    """The levels of the metric that fix its satisfaction scale."""
    anchor_scores = ArrayProperty(FloatProperty())
    """The satisfaction at each of those levels."""

    hypothesis = RelationshipTo(_HYPOTHESIS, "MADE_BY", cardinality=ZeroOrOne)
    """The hypothesis that made it."""
    answer = RelationshipTo(_ANSWER, "MADE_BY", cardinality=ZeroOrOne)
    """The answer that made it."""
    edges = RelationshipTo(_EDGE, "USED")
    """The world model's edges that it rests on."""


class AccuracyRecord(Node):
    """One check of a prediction against what happened. Only a prediction's latest counts."""

    __optional_labels__ = ("Sealed",)
    caption = "verdict"
    sealed = (
        *("assessed_on", "recorded_at", "verdict", "note", "rating", "moved", "change", "low", "high"),
        *("observed", "points", "side_effect", "trend"),
    )
    sealed_links = ("RATES", "EVALUATES_ACCURACY_OF", "CONFIRMS", "CHALLENGES")
    leans_on = ("prediction",)
    made_at = "assessed_on"

    assessed_on = Day(required=True)
    """The day as of which it was made."""
    recorded_at = DateTimeNeo4jFormatProperty(required=True)
    """When it was stored."""
    verdict = StringProperty(required=True)
    """Right, wrong or inconclusive."""
    note = StringProperty(required=True)
    """What was found, or why nothing could be."""
    rating = StringProperty()
    """Exact, close, partial or miss."""
    moved = StringProperty()
    """Which way the metric went, where the data shows that it did."""
    change = FloatProperty()
    """The effect, in the metric's unit."""
    low = FloatProperty()
    """The lower end of the effect's 95% interval."""
    high = FloatProperty()
    """The upper end."""
    observed = FloatProperty()
    """The metric's level."""
    points = IntegerProperty()
    """The effect, in points of satisfaction."""
    side_effect = BooleanProperty(required=True)
    """Whether an outcome moved that was not meant to."""
    trend = StringProperty()
    """The class of the metric's trend since the change."""

    prediction = RelationshipTo("Prediction", "RATES", cardinality=ZeroOrOne)
    """What was predicted."""
    hypothesis = RelationshipTo(_HYPOTHESIS, "EVALUATES_ACCURACY_OF", cardinality=ZeroOrOne)
    """The hypothesis that made the prediction."""
    answer = RelationshipTo(_ANSWER, "EVALUATES_ACCURACY_OF", cardinality=ZeroOrOne)
    """The answer that made the prediction."""
    confirms = RelationshipTo(_EDGE, "CONFIRMS")
    """The edges that the result bears out."""
    challenges = RelationshipTo(_EDGE, "CHALLENGES")
    """The edges of which at least one did not hold."""


class Belief(Node):
    """That a kind of change harms an outcome, or helps it less than people expect. It lowers scores."""

    caption = "statement"
    leans_on = ("reassessments", "evidence_for", "evidence_against")
    made_at = "formed_on"
    private = ("embedding",)

    kind = StringProperty(required=True)
    """Side effect or shortfall."""
    statement = StringProperty(required=True)
    """What is believed."""
    confidence = FloatProperty(required=True)
    """From 0 to 1."""
    action = StringProperty(required=True)
    """The change from which it was first learned."""
    outcome = StringProperty(required=True)
    """The name of the outcome that it is about."""
    points = FloatProperty(required=True)
    """The mean change in satisfaction among the cases for it."""
    importance = IntegerProperty(required=True)
    """That of the outcome where it was learned."""
    formed_on = Day(required=True)
    """When it was first learned."""
    metric = StringProperty()
    """The name of that outcome's metric."""
    tags = ArrayProperty(StringProperty())
    """The kinds of change that it is about."""
    lever = StringProperty()
    """The world model's variable that the change moved."""
    lever_direction = StringProperty()
    """Which way it moves that variable."""
    domain = StringProperty()
    """With its entities, the scope within which it acts."""
    embedding = ArrayProperty(FloatProperty(), required=True)

    reassessments = RelationshipTo(_REASSESSMENT, "DERIVED_FROM")
    """Those that formed or weighed it."""
    evidence_for = RelationshipTo("AccuracyRecord", "SUPPORTED_BY")
    """The results that bear it out."""
    evidence_against = RelationshipTo("AccuracyRecord", "CONTRADICTED_BY")
    """The results that do not."""
    entities = RelationshipTo(_ENTITY, "APPLIES_TO")
    """The entities that it is about."""
    bundle = RelationshipTo(_HYPOTHESIS, "MITIGATED_BY", cardinality=ZeroOrOne)
    """A hypothesis that guards the outcome."""


class Experience(Node):
    """Something that a reply or a result showed, kept for later engagements."""

    caption = "gist"
    leans_on = ("reassessment", "reply")
    made_at = "learned_on"
    private = ("embedding",)

    gist = StringProperty(required=True)
    """What it showed."""
    learned_on = Day(required=True)
    """When it was learned."""
    embedding = ArrayProperty(FloatProperty(), required=True)

    reassessment = RelationshipTo(_REASSESSMENT, "DERIVED_FROM", cardinality=ZeroOrOne)
    """The reassessment that it came from."""
    reply = RelationshipTo("becausal.graph.nodes.engagements.Reply", "DERIVED_FROM", cardinality=ZeroOrOne)
    """The reply that it came from."""
    entities = RelationshipTo(_ENTITY, "ABOUT")
    """The entities that it is about."""
