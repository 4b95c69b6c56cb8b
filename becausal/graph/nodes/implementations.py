"""The carrying out of a chosen hypothesis, and its reassessments."""

from neomodel import (
    ArrayProperty,
    BooleanProperty,
    FloatProperty,
    IntegerProperty,
    RelationshipTo,
    StringProperty,
    ZeroOrOne,
)

from becausal.graph.nodes.base import Day, Node


class Implementation(Node):
    """The carrying out of a chosen hypothesis."""

    __optional_labels__ = ("Sealed",)
    caption = "phase"
    sealed = ("chosen_on", "chosen_by", "score", "reassess_after")
    sealed_links = ("TRACKS", "FROZE")
    leans_on = ("decision", "predictions")
    made_at = "chosen_on"

    phase = StringProperty(required=True)
    """Planned, pilot, active, stabilizing, complete or rolled back."""
    chosen_on = Day(required=True)
    """The day of the choice."""
    chosen_by = StringProperty(required=True)
    """Who confirmed it."""
    score = FloatProperty(required=True)
    """The hypothesis's, when it was chosen."""
    reassess_after = IntegerProperty(required=True)
    """Days from going live to the reassessment."""
    reassess_on = Day()
    """When the next reassessment is due."""

    decision = RelationshipTo("becausal.graph.nodes.decisions.Decision", "TRACKS", cardinality=ZeroOrOne)
    """The decision that it carries out."""
    predictions = RelationshipTo("becausal.graph.nodes.predictions.Prediction", "FROZE")
    """What was frozen at the choice, one for each outcome."""
    changes = RelationshipTo("PhaseChange", "CHANGED_BY")
    """Its moves from phase to phase."""


class PhaseChange(Node):
    """An implementation's move to another phase."""

    __optional_labels__ = ("Sealed",)
    caption = "phase"
    sealed = ("position", "phase", "changed_on", "changed_by", "note")

    position = IntegerProperty(required=True)
    """Its place among its like, from 0."""
    phase = StringProperty(required=True)
    """The phase that was entered."""
    changed_on = Day(required=True)
    """The day of the change."""
    changed_by = StringProperty(required=True)
    """Who made the change."""
    note = StringProperty()
    """What its author added."""


class Reassessment(Node):
    """A comparison of every outcome with what was predicted for it."""

    __optional_labels__ = ("Sealed",)
    caption = "conclusion"
    sealed = ("position", "assessed_on", "trigger", "interim", "conclusion", "summary", "lesson", "cautions")
    sealed_links = ("ASSESSES", "FOUND")
    leans_on = ("implementation", "records")
    made_at = "assessed_on"

    position = IntegerProperty(required=True)
    """Its place among its like, from 0."""
    assessed_on = Day(required=True)
    """The day as of which it was made."""
    trigger = StringProperty(required=True)
    """Timer, alert or hand."""
    interim = BooleanProperty(required=True)
    """Whether it came before the date that was set."""
    conclusion = StringProperty(required=True)
    """Validated, partly validated, not validated or too little data."""
    summary = StringProperty(required=True)
    """What it found, in words."""
    lesson = StringProperty()
    """What to do differently next time."""
    cautions = ArrayProperty(StringProperty())
    """What weakens its estimates."""

    implementation = RelationshipTo("Implementation", "ASSESSES", cardinality=ZeroOrOne)
    """What it assesses."""
    records = RelationshipTo("becausal.graph.nodes.predictions.AccuracyRecord", "FOUND")
    """One for each outcome."""
    draft = RelationshipTo("becausal.graph.nodes.worldmodel.WorldModel", "OPENED", cardinality=ZeroOrOne)
    """The draft of the world model that it opened for review."""


class OutcomeChange(Node):
    """A change of an outcome's importance or satisfaction, and its reason."""

    __optional_labels__ = ("Sealed",)
    caption = "reason"
    sealed = (
        *("position", "importance_before", "importance", "satisfaction_before", "satisfaction", "reason"),
        *("measured", "changed_by", "changed_on"),
    )
    sealed_links = ("DERIVED_FROM",)
    leans_on = ("reassessment",)

    position = IntegerProperty(required=True)
    """Its place among its like, from 0."""
    importance_before = IntegerProperty(required=True)
    """What the importance was."""
    importance = IntegerProperty(required=True)
    """What it became."""
    satisfaction_before = IntegerProperty(required=True)
    """What the satisfaction was."""
    satisfaction = IntegerProperty(required=True)
    """What it became."""
    reason = StringProperty(required=True)
    """Why."""
    measured = BooleanProperty(required=True)
    """Whether it came from the metric, and not from a person."""
    changed_by = StringProperty(required=True)
    """Who made the change."""
    changed_on = Day(required=True)
    """The day of the change."""

    reassessment = RelationshipTo("Reassessment", "DERIVED_FROM", cardinality=ZeroOrOne)
    """The reassessment that it came from."""
