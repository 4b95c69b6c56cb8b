"""Metrics, their signals, written observations, watches and alerts."""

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

from becausal.graph.nodes.base import Node
from becausal.schema.access import Role

_IMPLEMENTATION = "becausal.graph.nodes.implementations.Implementation"


class Metric(Node):
    """Something that is measured over time, in one unit."""

    caption = "name"

    name = StringProperty(required=True)
    unit = StringProperty()
    better = StringProperty()
    """`up` or `down`."""
    signal_count = IntegerProperty(required=True)
    first_at = DateTimeNeo4jFormatProperty()
    latest_at = DateTimeNeo4jFormatProperty()
    latest_value = FloatProperty()

    signals = RelationshipFrom("Signal", "MEASURES")
    watches = RelationshipFrom("Watch", "WATCHES")
    observations = RelationshipFrom("Observation", "ABOUT")


class Signal(Node):
    """A metric's value at one moment. The ids of a metric's signals sort by time."""

    caption = "value"
    draws_on = ("metric",)

    at = DateTimeNeo4jFormatProperty(required=True)
    value = FloatProperty(required=True)
    source = StringProperty(required=True)
    received_at = DateTimeNeo4jFormatProperty(required=True)
    earlier_values = ArrayProperty(FloatProperty())
    """What it was before each correction, oldest first."""

    metric = RelationshipTo("Metric", "MEASURES", cardinality=ZeroOrOne)


class Observation(Node):
    """A signal in words: what a person saw."""

    __optional_labels__ = ("Sealed",)
    caption = "text"
    sealed = ("text", "at", "observed_by")
    sealed_links = ("ABOUT",)

    text = StringProperty(required=True)
    at = DateTimeNeo4jFormatProperty(required=True)
    observed_by = StringProperty(required=True)

    metric = RelationshipTo("Metric", "ABOUT", cardinality=ZeroOrOne)
    implementation = RelationshipTo(_IMPLEMENTATION, "ABOUT", cardinality=ZeroOrOne)
    engagement = RelationshipTo("becausal.graph.nodes.engagements.Engagement", "ABOUT", cardinality=ZeroOrOne)


class Watch(Node):
    """Limits that a metric should stay within."""

    caption = "summary"

    summary = StringProperty(required=True)
    above = FloatProperty()
    below = FloatProperty()
    in_a_row = IntegerProperty(required=True)
    calm_days = IntegerProperty(required=True)
    since = DateTimeNeo4jFormatProperty(required=True)
    until = DateTimeNeo4jFormatProperty()

    metric = RelationshipTo("Metric", "WATCHES", cardinality=ZeroOrOne)
    implementation = RelationshipTo(_IMPLEMENTATION, "GUARDS", cardinality=ZeroOrOne)


class Alert(Node):
    """One episode in which a metric was past a watch's limit."""

    caption = "summary"
    leans_on = ("watch", "signal")
    made_at = "fired_at"

    summary = StringProperty(required=True)
    state = StringProperty(required=True)
    began_at = DateTimeNeo4jFormatProperty(required=True)
    fired_at = DateTimeNeo4jFormatProperty(required=True)
    last_breach_at = DateTimeNeo4jFormatProperty(required=True)
    ended_at = DateTimeNeo4jFormatProperty()
    value = FloatProperty(required=True)
    limit = FloatProperty(required=True)
    worst = FloatProperty(required=True)
    breaches = IntegerProperty(required=True)

    watch = RelationshipTo("Watch", "BREACHES", cardinality=ZeroOrOne)
    signal = RelationshipTo("Signal", "TRIGGERED_BY", cardinality=ZeroOrOne)


class SignalSource(Node):
    """A SQL query that is run, by hand or on a schedule, for signals."""

    caption = "name"
    read_by = Role.ADMIN

    name = StringProperty(required=True)
    location = StringProperty(required=True)
    query = StringProperty(required=True)
    secret_env = StringProperty()
    schedule = StringProperty()
    next_sync_at = DateTimeNeo4jFormatProperty()
    synced_at = DateTimeNeo4jFormatProperty()
    error = StringProperty()
