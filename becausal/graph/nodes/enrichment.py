"""What an LLM made of a decision. Nothing here is the author's, and the decision does not point at it."""

from neomodel import (
    DateTimeNeo4jFormatProperty,
    FloatProperty,
    IntegerProperty,
    RelationshipTo,
    StringProperty,
    ZeroOrOne,
)

from becausal.graph.nodes.base import Node


class Enrichment(Node):
    """An LLM's commentary on a decision, or the record of why there is none."""

    caption = "engine"
    leans_on = ("decision",)

    state = StringProperty(required=True)
    """`pending`, `done` or `failed`."""
    engine = StringProperty(required=True)
    """The LLM that was asked."""
    commentary = StringProperty()
    """Its rationale, factors, risks and alternatives, in JSON."""
    risk = StringProperty()
    """`low`, `medium` or `high`, in the LLM's opinion."""
    error = StringProperty()
    """Why the last attempt failed."""
    attempts = IntegerProperty(required=True)
    """How often it has been tried."""
    cost = FloatProperty()
    """Of its last attempt, if the LLM's prices are set."""
    tried_at = DateTimeNeo4jFormatProperty(required=True)
    """When the last attempt began."""

    decision = RelationshipTo("becausal.graph.nodes.decisions.Decision", "COMMENTS_ON", cardinality=ZeroOrOne)
    """The decision that it comments on."""


class EnrichmentDay(Node):
    """What enrichment spent in one day, in UTC."""

    caption = "day"
    read_by = None

    day = StringProperty(required=True)
    count = IntegerProperty(required=True)
    """Attempts, the failed ones too."""
    cost = FloatProperty(required=True)
    paused_until = DateTimeNeo4jFormatProperty()
    """Set when the LLM is down, or its own budget is spent."""
