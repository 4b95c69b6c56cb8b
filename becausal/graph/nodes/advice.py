"""Questions and their answers. None of these holds a document's words, but for a narrative."""

from neomodel import (
    BooleanProperty,
    DateTimeNeo4jFormatProperty,
    RelationshipFrom,
    RelationshipTo,
    StringProperty,
    ZeroOrOne,
)

from becausal.graph.nodes.base import Node

_EVIDENCE = "becausal.graph.nodes.evidence.Evidence"
_EDGE = "becausal.graph.nodes.worldmodel.CausalEdge"
_RUN = "becausal.graph.nodes.record.Run"


class Question(Node):
    """A question that was asked: one for each wording, so that its answers can be compared over time."""

    __optional_labels__ = ("Sealed",)
    caption = "text"
    sealed = ("text",)

    text = StringProperty(required=True)
    """Its words."""

    answers = RelationshipFrom("Answer", "ANSWERS")
    """Its answers, the oldest first."""


class Answer(Node):
    """A stored answer. It never changes, but that erased quotes leave it."""

    __optional_labels__ = ("Sealed",)
    caption = "direction"
    sealed = ("kind", "direction", "confidence", "escalated", "findings", "asked_by", "asked_at", "audit_id")
    sealed_links = ("ANSWERS", "USED", "CITES", "RAISED", "RECALLED")
    erasable = ("narrative",)
    leans_on = ("edges", "citations", "conflicts", "run")
    draws_on = ("model", "question", "precedents", "beliefs")
    private = ("findings",)

    kind = StringProperty(required=True)
    """What the question asks for."""
    direction = StringProperty(required=True)
    """Where the first outcome goes: up, down, mixed or unknown."""
    confidence = StringProperty(required=True)
    """In that direction."""
    escalated = BooleanProperty(required=True)
    """Whether it calls for the model to be built anew."""
    findings = StringProperty(required=True)
    """The answer as it was given, in JSON. Its citations are the numbers on the CITES links."""
    narrative = StringProperty()
    """A language model's summary, if one was configured."""
    asked_by = StringProperty(required=True)
    """Who asked."""
    asked_at = DateTimeNeo4jFormatProperty(required=True)
    """When."""
    audit_id = StringProperty(required=True)
    """Its entry in the audit ledger."""
    salt = StringProperty()

    question = RelationshipTo("Question", "ANSWERS", cardinality=ZeroOrOne)
    """What was asked."""
    model = RelationshipTo("becausal.graph.nodes.worldmodel.WorldModel", "USED", cardinality=ZeroOrOne)
    """The version that answered."""
    edges = RelationshipTo(_EDGE, "USED")
    """Every edge that was weighed."""
    citations = RelationshipTo(_EVIDENCE, "CITES")
    """The quotes. Each link has the citation's `number`."""
    conflicts = RelationshipTo("Conflict", "RAISED")
    """What the model does not reflect."""
    precedents = RelationshipTo("becausal.graph.nodes.decisions.Decision", "RECALLED")
    """The earlier decisions that it lists."""
    beliefs = RelationshipTo("becausal.graph.nodes.predictions.Belief", "RECALLED")
    """The beliefs that it lists."""
    rebuilds = RelationshipTo(_RUN, "ESCALATED_TO")
    """The builds that it led to."""
    run = RelationshipFrom(_RUN, "PRODUCED", cardinality=ZeroOrOne)
    """The run, whose spans show each step."""


class Conflict(Node):
    """Something that has happened lately, or since a model was drafted, and that it does not reflect."""

    __optional_labels__ = ("Sealed",)
    caption = "text"
    sealed = ("kind", "critical", "text")
    sealed_links = ("CITES", "CHALLENGES")
    leans_on = ("citations",)
    made_at = "answer.asked_at"

    kind = StringProperty(required=True)
    """Its kind."""
    critical = BooleanProperty(required=True)
    """Whether it could overturn the answer."""
    text = StringProperty(required=True)
    """What it is."""

    citations = RelationshipTo(_EVIDENCE, "CITES")
    """The quotes that tell of it."""
    edge = RelationshipTo(_EDGE, "CHALLENGES", cardinality=ZeroOrOne)
    """The edge that it puts in doubt."""
    variable = RelationshipTo(
        "becausal.graph.nodes.worldmodel.ModelVariable", "CHALLENGES", cardinality=ZeroOrOne
    )
    """The variable that moved."""
    answer = RelationshipFrom("Answer", "RAISED", cardinality=ZeroOrOne)
    """The answer that met it."""
