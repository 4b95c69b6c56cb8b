"""Nudges, and people's responses to them."""

from neomodel import (
    ArrayProperty,
    DateTimeNeo4jFormatProperty,
    FloatProperty,
    IntegerProperty,
    RelationshipFrom,
    RelationshipTo,
    StringProperty,
    ZeroOrOne,
)

from becausal.graph.nodes.base import ANY_NODE, Node


class Nudge(Node):
    """Advice that nobody asked for. What it says never changes; a later one may replace it."""

    __optional_labels__ = ("Sealed",)
    caption = "title"
    sealed = ("type", "urgency", "title", "content", "confidence", "topic", "evidence_keys", "raised_at")
    sealed_links = ("TRIGGERED_BY", "RECOMMENDS", "INFORMED_BY")
    leans_on = ("triggers", "hypotheses", "grounds")
    made_at = "raised_at"
    private = ("content", "topic", "evidence_keys", "latest_at", "send_at", "send_attempts")

    type = StringProperty(required=True)
    urgency = StringProperty(required=True)
    title = StringProperty(required=True)
    content = StringProperty(required=True)
    """All that it says, in JSON."""
    confidence = FloatProperty(required=True)
    topic = StringProperty(required=True)
    evidence_keys = ArrayProperty(StringProperty(), required=True)
    raised_at = DateTimeNeo4jFormatProperty(required=True)
    priority = FloatProperty(required=True)
    state = StringProperty(required=True)
    recipient = StringProperty()
    timing = StringProperty(required=True)
    due_at = DateTimeNeo4jFormatProperty(required=True)
    """From when a visit to the inbox shows it."""
    latest_at = DateTimeNeo4jFormatProperty(required=True)
    """When it is delivered even if nobody visits."""
    delivered_at = DateTimeNeo4jFormatProperty()
    webhook = StringProperty()
    webhook_error = StringProperty()
    send_at = DateTimeNeo4jFormatProperty()
    send_attempts = IntegerProperty()

    triggers = RelationshipTo(ANY_NODE, "TRIGGERED_BY")
    """The reassessment or alert that set it off."""
    hypotheses = RelationshipTo("becausal.graph.nodes.engagements.Hypothesis", "RECOMMENDS")
    """What it recommends."""
    grounds = RelationshipTo(ANY_NODE, "INFORMED_BY")
    """The beliefs, results and observations behind it."""
    replaces = RelationshipTo("Nudge", "REPLACES")
    """Earlier nudges on its topic, which were still unanswered."""
    opened = RelationshipTo("becausal.graph.nodes.engagements.Engagement", "OPENED", cardinality=ZeroOrOne)
    """The engagement that accepting it opened."""
    responses = RelationshipFrom("NudgeResponse", "RESPONDS_TO")


class NudgeResponse(Node):
    """Someone's response to a nudge: accept, explore, snooze or dismiss."""

    __optional_labels__ = ("Sealed",)
    caption = "response"
    sealed = ("response", "responded_by", "at", "note")
    sealed_links = ("RESPONDS_TO",)
    leans_on = ("nudge",)

    response = StringProperty(required=True)
    """Accept, explore, snooze or dismiss."""
    responded_by = StringProperty(required=True)
    """Who responded."""
    at = DateTimeNeo4jFormatProperty(required=True)
    """When."""
    note = StringProperty()
    """Why, if they said."""

    nudge = RelationshipTo("Nudge", "RESPONDS_TO", cardinality=ZeroOrOne)
