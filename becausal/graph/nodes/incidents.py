"""Incidents and remedies. They hold no quotes, and count while their document's version is current."""

from neomodel import (
    ArrayProperty,
    FloatProperty,
    IntegerProperty,
    RelationshipTo,
    StringProperty,
    ZeroOrOne,
)

from becausal.graph.nodes.base import Node

_EVIDENCE = "becausal.graph.nodes.evidence.Evidence"


class Incident(Node):
    """Something that went wrong, as a report tells it."""

    caption = "summary"
    leans_on = ("heading", "impact", "duration", "trigger")

    summary = StringProperty(required=True)
    """The incident in a line."""
    variable = StringProperty(required=True)
    """The variable that stands for it in claims."""
    minutes = FloatProperty()
    """How long it lasted."""

    heading = RelationshipTo(_EVIDENCE, "STATED_IN", cardinality=ZeroOrOne)
    """The report's heading."""
    impact = RelationshipTo(_EVIDENCE, "HAD_IMPACT")
    """What the report says of the harm."""
    duration = RelationshipTo(_EVIDENCE, "LASTED", cardinality=ZeroOrOne)
    """What it says of how long it lasted."""
    trigger = RelationshipTo("becausal.graph.nodes.evidence.Claim", "SET_OFF_BY", cardinality=ZeroOrOne)
    """The hedged claim of what set it off."""
    fixes = RelationshipTo("Remedy", "FIXED_BY")
    """What ended it."""
    follow_ups = RelationshipTo("Remedy", "FOLLOWED_UP_BY")
    """What was to be done afterwards."""


class Remedy(Node):
    """Something done or proposed to move a variable. It is never evidence for an edge."""

    caption = "summary"
    leans_on = ("evidence",)

    summary = StringProperty(required=True)
    """The remedy in a line."""
    status = StringProperty(required=True)
    """Whether it was proposed, tried or said to work."""
    aim = StringProperty(required=True)
    """Which way it is meant to move its targets."""
    targets = ArrayProperty(StringProperty(), required=True)
    """The names of the variables that it is meant to move."""
    action_start = IntegerProperty(required=True)
    """Where the words for what is done start in the document."""
    action_end = IntegerProperty(required=True)
    """Where it ends, exclusive."""

    evidence = RelationshipTo(_EVIDENCE, "STATED_IN", cardinality=ZeroOrOne)
    """Where it is stated."""
    variables = RelationshipTo("becausal.graph.nodes.variables.Variable", "TARGETS")
    """The variables that it is meant to move."""
