"""Rewards, people's ratings, and the set-ups that are learned from them."""

from neomodel import (
    ArrayProperty,
    BooleanProperty,
    DateTimeNeo4jFormatProperty,
    FloatProperty,
    IntegerProperty,
    RelationshipFrom,
    RelationshipTo,
    StringProperty,
    ZeroOrOne,
)

from becausal.graph.nodes.base import ANY_NODE, Node

_RUN = "becausal.graph.nodes.record.Run"


class Reward(Node):
    """The six-part score of one build, answer or dossier. Only its outcome, and so its total, changes."""

    caption = "kind"
    draws_on = ("work",)

    kind = StringProperty(required=True)
    total = FloatProperty(required=True)
    evidence = FloatProperty(required=True)
    provenance = FloatProperty(required=True)
    uncertainty = FloatProperty(required=True)
    clarity = FloatProperty(required=True)
    protocol = FloatProperty(required=True)
    outcome = FloatProperty()
    notes = ArrayProperty(StringProperty())
    scored_at = DateTimeNeo4jFormatProperty(required=True)

    run = RelationshipFrom(_RUN, "EARNED", cardinality=ZeroOrOne)
    """The run that did the work."""
    work = RelationshipTo(ANY_NODE, "SCORES", cardinality=ZeroOrOne)
    """The model, answer or dossier."""


class Rating(Node):
    """One person's latest word on a piece of work, a result of a search, or a precedent."""

    caption = "kind"
    draws_on = ("rated",)

    kind = StringProperty(required=True)
    good = BooleanProperty(required=True)
    query = StringProperty()
    note = StringProperty()
    rated_by = StringProperty(required=True)
    rated_at = DateTimeNeo4jFormatProperty(required=True)

    rated = RelationshipTo(ANY_NODE, "RATES", cardinality=ZeroOrOne)
    """The model, answer, dossier, document or decision."""


class TuningTarget(Node):
    """Something that can be tuned. Whoever changes what is in force for it locks this node first."""

    caption = "name"

    name = StringProperty(required=True, unique_index=True)
    """Such as `retrieval`, or a prompt's name."""
    next_run_at = DateTimeNeo4jFormatProperty()
    """When it will next be tuned, if that is done weekly."""

    in_force = RelationshipTo("TuningCandidate", "IN_FORCE", cardinality=ZeroOrOne)
    """The adopted candidate, unless it is set as shipped."""


class TuningCandidate(Node):
    """Weights or a prompt's wording, with how they did on tasks that their optimiser never saw."""

    __optional_labels__ = ("Sealed",)
    caption = "target"
    sealed = (
        *("target", "basis", "weight_names", "weight_values", "instructions", "engine", "learned_from"),
        *("held_out_tasks", "held_out_baseline", "held_out_candidate", "held_out_low", "held_out_high"),
        "created_at",
    )
    sealed_links = ("REPLACES",)
    leans_on = ("replaces",)

    target = StringProperty(required=True)
    basis = StringProperty(required=True)
    weight_names = ArrayProperty(StringProperty())
    weight_values = ArrayProperty(FloatProperty())
    instructions = StringProperty()
    engine = StringProperty(required=True)
    learned_from = IntegerProperty(required=True)
    state = StringProperty(required=True)
    reason = StringProperty(required=True)
    held_out_tasks = IntegerProperty(required=True)
    held_out_baseline = FloatProperty(required=True)
    held_out_candidate = FloatProperty(required=True)
    held_out_low = FloatProperty(required=True)
    held_out_high = FloatProperty(required=True)
    watched_tasks = IntegerProperty()
    watched_baseline = FloatProperty()
    watched_candidate = FloatProperty()
    watched_low = FloatProperty()
    watched_high = FloatProperty()
    created_at = DateTimeNeo4jFormatProperty(required=True)
    ruled_by = StringProperty()
    ruled_at = DateTimeNeo4jFormatProperty()
    adopted_at = DateTimeNeo4jFormatProperty()
    watched_at = DateTimeNeo4jFormatProperty()

    replaces = RelationshipTo("TuningCandidate", "REPLACES", cardinality=ZeroOrOne)
    """The candidate that it was judged against; none for what Becausal ships with."""
    run = RelationshipFrom(_RUN, "PRODUCED", cardinality=ZeroOrOne)
    """The run that found and judged it."""
