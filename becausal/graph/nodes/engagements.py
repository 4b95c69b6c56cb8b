"""Engagements: what is wanted, what might achieve it, and what was asked before choosing."""

from neomodel import (
    ArrayProperty,
    BooleanProperty,
    DateTimeNeo4jFormatProperty,
    FloatProperty,
    IntegerProperty,
    RelationshipFrom,
    RelationshipTo,
    StringProperty,
    ZeroOrOne,
)

from becausal.graph.nodes.base import Day, Node

_ENTITY = "becausal.graph.nodes.decisions.Entity"
_NUDGE = "becausal.graph.nodes.nudges.Nudge"


class Engagement(Node):
    """One problem, from its framing to the results of what was done about it."""

    caption = "title"
    leans_on = ("answer", "nudge", "follows")
    draws_on = ("model",)
    made_at = "opened_on"
    private = ("changed_at",)

    title = StringProperty(required=True)
    """What it is about."""
    owner = StringProperty(required=True)
    """Who opened it."""
    opened_on = Day(required=True)
    """The day on which it was opened."""
    status = StringProperty(required=True)
    """Open, tracking or closed."""
    request = StringProperty()
    """What was asked for, in its author's words."""
    domain = StringProperty()
    """The field that it belongs to, which scopes beliefs."""
    notes = ArrayProperty(StringProperty())
    """What was assumed in drawing it up."""
    changed_at = DateTimeNeo4jFormatProperty(required=True)

    entities = RelationshipTo(_ENTITY, "ABOUT")
    """The entities that it is about."""
    outcomes = RelationshipTo("Outcome", "INCLUDES")
    """What it cares about."""
    constraints = RelationshipTo("Constraint", "INCLUDES")
    """The limits that it must respect."""
    stakeholders = RelationshipTo("Stakeholder", "INCLUDES")
    """Whose interests weigh in its scores."""
    hypotheses = RelationshipTo("Hypothesis", "INCLUDES")
    """What could be done."""
    questions = RelationshipTo("ValidationQuestion", "INCLUDES")
    """What to find out before choosing."""
    offered = RelationshipTo("Hypothesis", "OFFERS", cardinality=ZeroOrOne)
    """The hypothesis that awaits confirmation."""
    implementation = RelationshipTo(
        "becausal.graph.nodes.implementations.Implementation", "LED_TO", cardinality=ZeroOrOne
    )
    """The carrying out of the hypothesis that was chosen."""
    answer = RelationshipTo("becausal.graph.nodes.advice.Answer", "BASED_ON", cardinality=ZeroOrOne)
    """The answer that it began from."""
    nudge = RelationshipTo(_NUDGE, "BASED_ON", cardinality=ZeroOrOne)
    """The nudge that it began from."""
    follows = RelationshipTo("Engagement", "BASED_ON", cardinality=ZeroOrOne)
    """The earlier engagement that it began from."""
    model = RelationshipTo("becausal.graph.nodes.worldmodel.WorldModel", "USED", cardinality=ZeroOrOne)
    """The version of the world model that it uses."""
    beliefs = RelationshipTo("becausal.graph.nodes.predictions.Belief", "GENERATED_BELIEF")
    """The beliefs that its results formed."""
    experiences = RelationshipTo("becausal.graph.nodes.predictions.Experience", "GENERATED_EXPERIENCE")
    """What its replies and results showed."""
    nudges = RelationshipTo(_NUDGE, "GENERATED_NUDGE")
    """The nudges that its reassessments raised."""


class Outcome(Node):
    """Something that an engagement cares about, with how much it matters and how well it is met."""

    caption = "name"

    position = IntegerProperty(required=True)
    """Its place among its like, from 0."""
    name = StringProperty(required=True)
    """Its name within its engagement."""
    statement = StringProperty()
    """What is wanted."""
    importance = IntegerProperty(required=True)
    """From 1 to 10."""
    satisfaction = IntegerProperty(required=True)
    """From 1 to 10."""
    opportunity = IntegerProperty(required=True)
    """Twice the importance, less the satisfaction."""
    unit = StringProperty()
    """Its metric's unit."""
    direction = StringProperty()
    """The way in which it should move."""
    benchmark = FloatProperty()
    """A level of its metric that would be good."""
    baseline = FloatProperty()
    """The metric's level beforehand."""
    baseline_on = Day()
    """When the baseline was measured."""
    threshold = FloatProperty()
    """An alert fires when the metric is worse than this."""
    anchor_values = ArrayProperty(FloatProperty())
    """The levels of the metric that fix its satisfaction scale."""
    anchor_scores = ArrayProperty(FloatProperty())
    """The satisfaction at each of those levels."""

    metric = RelationshipTo("becausal.graph.nodes.signals.Metric", "MEASURED_BY", cardinality=ZeroOrOne)
    """What measures it."""
    changes = RelationshipTo("becausal.graph.nodes.implementations.OutcomeChange", "CHANGED_BY")
    """The changes to its importance and satisfaction."""


class Constraint(Node):
    """A limit that an engagement's hypotheses must respect."""

    caption = "text"

    position = IntegerProperty(required=True)
    """Its place among its like, from 0."""
    name = StringProperty(required=True)
    """Its name within its engagement."""
    text = StringProperty(required=True)
    """The limit, in words."""
    limit = FloatProperty()
    """The worst level allowed for its outcome's metric."""

    outcome = RelationshipTo("Outcome", "GUARDS", cardinality=ZeroOrOne)
    """The outcome that must not get worse, or worse than the limit."""


class Stakeholder(Node):
    """A person or group whose interests weigh in the scores."""

    caption = "name"

    position = IntegerProperty(required=True)
    """Its place among its like, from 0."""
    name = StringProperty(required=True)
    """Its name within its engagement."""
    weight = FloatProperty(required=True)
    """How much they count, against the others."""

    outcomes = RelationshipTo("Outcome", "CARES_ABOUT")
    """Those that they care about. With none, all."""


class Hypothesis(Node):
    """Something that could be done, and what it is expected to achieve."""

    caption = "title"
    leans_on = ("expectations", "parts", "remedy", "engagement")
    made_at = "engagement.opened_on"

    position = IntegerProperty(required=True)
    """Its place among its like, from 0."""
    name = StringProperty(required=True)
    """Its name within its engagement."""
    title = StringProperty(required=True)
    """What would be done."""
    description = StringProperty()
    """More about it."""
    origin = StringProperty(required=True)
    """Written, lever, remedy or answer."""
    complexity = StringProperty()
    """From low to high, as written."""
    risk = StringProperty()
    """From low to high, as written."""
    tags = ArrayProperty(StringProperty())
    """Kinds of change, by which beliefs are matched."""
    lever = StringProperty()
    """The model's variable that it moves."""
    lever_direction = StringProperty()
    """Which way it moves that variable."""
    deferred = StringProperty()
    """Why it is put off."""

    engagement = RelationshipFrom("Engagement", "INCLUDES", cardinality=ZeroOrOne)
    """The engagement that it belongs to."""
    expectations = RelationshipTo("Expectation", "EXPECTS")
    """What it is expected to do, as written."""
    parts = RelationshipTo("Hypothesis", "COMBINES")
    """The hypotheses that a compound is made of."""
    keeps = RelationshipTo("Constraint", "KEEPS")
    """The constraints that its author says it keeps."""
    breaks = RelationshipTo("Constraint", "BREAKS")
    """The constraints that its author says it breaks."""
    remedy = RelationshipTo("becausal.graph.nodes.incidents.Remedy", "BASED_ON", cardinality=ZeroOrOne)
    """The remedy on record that it applies."""
    side_effects = RelationshipTo("Outcome", "CAUSED_SIDE_EFFECT")
    """The outcomes that it moved without meaning to."""


class Expectation(Node):
    """What a hypothesis is expected to do to one outcome."""

    caption = "points"
    leans_on = ("edges",)

    position = IntegerProperty(required=True)
    """Its place among its like, from 0."""
    points = IntegerProperty(required=True)
    """The change in satisfaction."""
    confidence = FloatProperty(required=True)
    """From 0 to 1."""
    sized = BooleanProperty(required=True)
    """False where a model gave only a direction, so that the points are a convention."""

    outcome = RelationshipTo("Outcome", "ABOUT", cardinality=ZeroOrOne)
    """The outcome that would move."""
    edges = RelationshipTo("becausal.graph.nodes.worldmodel.CausalEdge", "USED")
    """The world model's edges that it rests on."""


class ValidationQuestion(Node):
    """Something to find out before choosing."""

    caption = "text"

    position = IntegerProperty(required=True)
    """Its place among its like, from 0."""
    name = StringProperty(required=True)
    """Its name within its engagement."""
    text = StringProperty(required=True)
    """The question."""
    statement = StringProperty()
    """What a yes means."""

    entity = RelationshipTo(_ENTITY, "ABOUT", cardinality=ZeroOrOne)
    """The entity that an answer tells of."""
    if_yes = RelationshipTo("Hypothesis", "REVISES_IF_YES")
    """The hypotheses that a yes revises."""
    if_no = RelationshipTo("Hypothesis", "REVISES_IF_NO")
    """The hypotheses that a no revises."""


class Reply(Node):
    """What a person said to a validation question, or about the choice."""

    __optional_labels__ = ("Sealed",)
    caption = "text"
    sealed = ("text", "yes", "question", "engine", "replied_by", "replied_on", "recorded_at")
    sealed_links = ("GIVEN_IN",)

    text = StringProperty(required=True)
    """Their words."""
    question = StringProperty()
    """The question as it was then worded."""
    yes = BooleanProperty()
    """Null if it could not be told."""
    engine = StringProperty(required=True)
    """What read it."""
    replied_by = StringProperty(required=True)
    """Who said it."""
    replied_on = Day(required=True)
    """The day on which they did."""
    recorded_at = DateTimeNeo4jFormatProperty(required=True)
    """When it was stored."""

    engagement = RelationshipTo("Engagement", "GIVEN_IN", cardinality=ZeroOrOne)
    """The engagement that it belongs to."""
    answers = RelationshipTo("ValidationQuestion", "ANSWERS", cardinality=ZeroOrOne)
    """The question that it answers."""


class Trait(Node):
    """Something that a reply told of an entity, or of the person who gave it."""

    caption = "name"
    leans_on = ("reply",)

    name = StringProperty(required=True)
    """What it is about."""
    value = StringProperty(required=True)
    """What was said."""
    learned_on = Day(required=True)
    """When it was learned."""

    entity = RelationshipTo(_ENTITY, "DESCRIBES", cardinality=ZeroOrOne)
    """The entity that it describes."""
    actor = RelationshipTo("becausal.graph.nodes.decisions.Actor", "DESCRIBES", cardinality=ZeroOrOne)
    """The person that it describes."""
    reply = RelationshipTo("Reply", "DERIVED_FROM", cardinality=ZeroOrOne)
    """The reply that it came from."""
