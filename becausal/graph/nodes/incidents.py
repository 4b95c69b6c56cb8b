"""Incidents and remedies. They hold no quotes, and count while their document's version is current."""

from neomodel import ArrayProperty, FloatProperty, IntegerProperty, RelationshipTo, StringProperty

from becausal.graph.nodes.base import Node

_EVIDENCE = "becausal.graph.nodes.evidence.Evidence"


class Incident(Node):
    caption = "summary"

    summary = StringProperty(required=True)
    variable = StringProperty(required=True)
    minutes = FloatProperty()

    heading = RelationshipTo(_EVIDENCE, "STATED_IN")
    impact = RelationshipTo(_EVIDENCE, "HAD_IMPACT")
    duration = RelationshipTo(_EVIDENCE, "LASTED")
    trigger = RelationshipTo("becausal.graph.nodes.evidence.Claim", "SET_OFF_BY")
    fixes = RelationshipTo("Remedy", "FIXED_BY")
    follow_ups = RelationshipTo("Remedy", "FOLLOWED_UP_BY")


class Remedy(Node):
    caption = "summary"

    summary = StringProperty(required=True)
    status = StringProperty(required=True)
    aim = StringProperty(required=True)
    targets = ArrayProperty(StringProperty(), required=True)
    action_start = IntegerProperty(required=True)
    action_end = IntegerProperty(required=True)

    evidence = RelationshipTo(_EVIDENCE, "STATED_IN")
    variables = RelationshipTo("becausal.graph.nodes.variables.Variable", "TARGETS")
