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
    """The moment that it measures."""
    value = FloatProperty(required=True)
    """In the metric's unit."""
    source = StringProperty(required=True)
    """The file, SQL source or sender that it came from."""
    received_at = DateTimeNeo4jFormatProperty(required=True)
    """When it was stored, or last corrected."""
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
    """In their own words."""
    at = DateTimeNeo4jFormatProperty(required=True)
    """When they saw it."""
    observed_by = StringProperty(required=True)
    """Who recorded it."""

    metric = RelationshipTo("Metric", "ABOUT", cardinality=ZeroOrOne)
    implementation = RelationshipTo(_IMPLEMENTATION, "ABOUT", cardinality=ZeroOrOne)
    engagement = RelationshipTo("becausal.graph.nodes.engagements.Engagement", "ABOUT", cardinality=ZeroOrOne)


class Watch(Node):
    """Limits that a metric should stay within."""

    caption = "summary"

    summary = StringProperty(required=True)
    """The metric and its limits, in words."""
    above = FloatProperty()
    """A value over this is a breach."""
    below = FloatProperty()
    """A value under this is a breach."""
    in_a_row = IntegerProperty(required=True)
    """How many breaches in a row begin an episode."""
    calm_days = IntegerProperty(required=True)
    """How many days within the limits end one."""
    since = DateTimeNeo4jFormatProperty(required=True)
    """From when values are judged."""
    until = DateTimeNeo4jFormatProperty()
    """When it was stopped."""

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
    """Its signals name this as their source."""
    location = StringProperty(required=True)
    """The database's address, without a password."""
    query = StringProperty(required=True)
    """One SELECT statement."""
    secret_env = StringProperty()
    """The environment variable that holds the password."""
    schedule = StringProperty()
    """A cron line, in UTC."""
    next_sync_at = DateTimeNeo4jFormatProperty()
    """When the schedule next runs it."""
    synced_at = DateTimeNeo4jFormatProperty()
    """When it last ran without a failure."""
    error = StringProperty()
    """Why its last run failed, if it did."""
