"""Checks of an answer against a metric."""

from neomodel import (
    ArrayProperty,
    DateTimeNeo4jFormatProperty,
    FloatProperty,
    RelationshipTo,
    StringProperty,
    ZeroOrOne,
)

from becausal.graph.nodes.base import Node


class Tracking(Node):
    """One check of an answer against a metric: how the effect was measured, and its rating."""

    __optional_labels__ = ("Sealed",)
    caption = "summary"
    sealed = ("since", "summary", "relative", "method", "notes", "digest", "tracked_by", "tracked_at")
    sealed_links = ("TRACKS", "MEASURED_BY", "FOUND")
    leans_on = ("answer", "record")
    draws_on = ("metric",)
    made_at = "tracked_at"
    private = ("digest",)

    since = DateTimeNeo4jFormatProperty(required=True)
    summary = StringProperty(required=True)
    relative = FloatProperty()
    method = StringProperty(required=True)
    notes = ArrayProperty(StringProperty(), required=True)
    digest = StringProperty(required=True)
    """Of the values and settings that it used."""
    tracked_by = StringProperty(required=True)
    tracked_at = DateTimeNeo4jFormatProperty(required=True)

    answer = RelationshipTo("becausal.graph.nodes.advice.Answer", "TRACKS", cardinality=ZeroOrOne)
    metric = RelationshipTo("becausal.graph.nodes.signals.Metric", "MEASURED_BY", cardinality=ZeroOrOne)
    record = RelationshipTo("becausal.graph.nodes.predictions.AccuracyRecord", "FOUND", cardinality=ZeroOrOne)
    """The rating, which is also the evidence on the model's edges."""
    draft = RelationshipTo("becausal.graph.nodes.worldmodel.WorldModel", "OPENED", cardinality=ZeroOrOne)
    """The draft that a wrong prediction opened, or added to."""
