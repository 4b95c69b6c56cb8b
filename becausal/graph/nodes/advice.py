"""Questions and their answers. None of these holds a document's words, but for a narrative."""

from neomodel import (
    BooleanProperty,
    DateTimeNeo4jFormatProperty,
    RelationshipFrom,
    RelationshipTo,
    StringProperty,
)

from becausal.graph.nodes.base import Node

_EVIDENCE = "becausal.graph.nodes.evidence.Evidence"
_EDGE = "becausal.graph.nodes.worldmodel.CausalEdge"
_RUN = "becausal.graph.nodes.record.Run"


class Question(Node):
    """One for each wording, so that its answers can be compared over time."""

    __optional_labels__ = ("Sealed",)
    caption = "text"
    sealed = ("text",)

    text = StringProperty(required=True)


class Answer(Node):
    __optional_labels__ = ("Sealed",)
    caption = "direction"
    sealed = ("kind", "direction", "confidence", "escalated", "findings", "asked_by", "asked_at", "audit_id")
    sealed_links = ("ANSWERS", "USED", "CITES", "RAISED")
    erasable = ("narrative",)

    kind = StringProperty(required=True)
    direction = StringProperty(required=True)
    confidence = StringProperty(required=True)
    escalated = BooleanProperty(required=True)
    findings = StringProperty(required=True)
    """The answer as it was given, in JSON. Its citations are the numbers on the CITES links."""
    narrative = StringProperty()
    asked_by = StringProperty(required=True)
    asked_at = DateTimeNeo4jFormatProperty(required=True)
    audit_id = StringProperty(required=True)
    salt = StringProperty()

    question = RelationshipTo("Question", "ANSWERS")
    model = RelationshipTo("becausal.graph.nodes.worldmodel.WorldModel", "USED")
    edges = RelationshipTo(_EDGE, "USED")
    citations = RelationshipTo(_EVIDENCE, "CITES")
    conflicts = RelationshipTo("Conflict", "RAISED")
    rebuilds = RelationshipTo(_RUN, "ESCALATED_TO")
    run = RelationshipFrom(_RUN, "PRODUCED")


class Conflict(Node):
    __optional_labels__ = ("Sealed",)
    caption = "text"
    sealed = ("kind", "critical", "text")
    sealed_links = ("CITES", "CHALLENGES")

    kind = StringProperty(required=True)
    critical = BooleanProperty(required=True)
    text = StringProperty(required=True)

    citations = RelationshipTo(_EVIDENCE, "CITES")
    edge = RelationshipTo(_EDGE, "CHALLENGES")
    variable = RelationshipTo("becausal.graph.nodes.worldmodel.ModelVariable", "CHALLENGES")
