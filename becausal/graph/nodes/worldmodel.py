"""World models. Each version has nodes of its own, which are sealed when it is approved."""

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

from becausal.graph.nodes.base import Day, Node

_EVIDENCE = "becausal.graph.nodes.evidence.Evidence"


class Domain(Node):
    """A kind of decision, such as pricing. Whoever changes one of its models locks it first."""

    caption = "name"

    name = StringProperty(required=True)
    """Its name."""
    versions = IntegerProperty(required=True)
    """How many versions its model has had."""
    reviews = IntegerProperty(required=True)
    """How many rulings and verdicts they have had."""

    models = RelationshipTo("WorldModel", "HAS_VERSION")
    """Those versions, the oldest first."""


class WorldModel(Node):
    """One version of a domain's causal model."""

    __optional_labels__ = ("Sealed",)
    sealed = ("domain", "number", "outcomes", "horizon", "engine", "approved_at", "approved_by")
    sealed_links = ("INCLUDES", "BASED_ON")
    leans_on = ("variables", "edges")
    draws_on = ("based_on",)
    private = ("active_in",)

    domain = StringProperty(required=True)
    """The kind of decision that it is for."""
    number = IntegerProperty(required=True)
    """Counts from 1 within the domain."""
    status = StringProperty(required=True)
    """Where it is in its review."""
    active_in = StringProperty(unique_index=True)
    """The domain, while it is active: the constraint on it allows one active version."""
    revision = StringProperty(required=True)
    """Changes whenever its content does."""
    outcomes = ArrayProperty(StringProperty())
    """What it explains."""
    horizon = StringProperty()
    """How far ahead it looks."""
    engine = StringProperty()
    """The readers of its claims, or the format that it was imported from."""
    created_at = DateTimeNeo4jFormatProperty(required=True)
    """When it was made."""
    created_by = StringProperty(required=True)
    """Who made it."""
    approved_at = DateTimeNeo4jFormatProperty()
    """When it was approved."""
    approved_by = StringProperty()
    """Who approved it."""
    undone = BooleanProperty()
    """A rollback went back past it, so its rulings are not carried forward."""

    variables = RelationshipTo("ModelVariable", "INCLUDES")
    """Its variables, outcomes first."""
    edges = RelationshipTo("CausalEdge", "INCLUDES")
    """Its edges, in the order to review them."""
    identities = RelationshipTo("Identity", "INCLUDES")
    """What is true by definition."""
    constraints = RelationshipTo("ScopeConstraint", "INCLUDES")
    """Its limits."""
    omissions = RelationshipTo("Omission", "INCLUDES")
    """What it left out."""
    based_on = RelationshipTo("WorldModel", "BASED_ON", cardinality=ZeroOrOne)
    """The version that it was edited from, or was built to replace."""
    replaces = RelationshipTo("WorldModel", "REPLACES")
    """The version that was active before it."""
    reviews = RelationshipFrom("Review", "REVIEWS")
    """Its rulings and verdicts, the oldest first."""


class ModelVariable(Node):
    """A variable, as one version of a model has it."""

    __optional_labels__ = ("Sealed",)
    caption = "name"
    sealed = (
        *("name", "member_names", "member_relations", "measurement", "type", "definition", "data_source"),
        *("is_outcome", "controllable", "good"),
    )
    sealed_links = ("INCREASES", "DECREASES", "AFFECTS", "DEFINED_IN", "MEASURED_IN")
    leans_on = ("defined_in", "measured_in")
    made_at = "model.created_at"

    version = StringProperty(required=True)
    """The id of that version."""
    position = IntegerProperty(required=True)
    """Its place in its list."""
    name = StringProperty(required=True)
    """Its name, which is unique in the version."""
    member_names = ArrayProperty(StringProperty())
    """The documents' names for it."""
    member_relations = ArrayProperty(StringProperty())
    """For each name: same, narrower or broader, followed by " opposite" if it moves the other way."""
    measurement = StringProperty(required=True)
    """Whether there is data for it, could be, or cannot be."""
    type = StringProperty(required=True)
    """What values it takes."""
    definition = StringProperty()
    """A person's definition."""
    data_source = StringProperty()
    """Where a person says that its data is."""
    is_outcome = BooleanProperty(required=True)
    """Whether the model is meant to explain it."""
    controllable = BooleanProperty(required=True)
    """Whether it is a lever that the organisation can move."""
    good = StringProperty()
    """Which way the organisation wants it to move."""

    stands_for = RelationshipTo("becausal.graph.nodes.variables.Variable", "STANDS_FOR")
    """The variables of the corpus that it takes in."""
    defined_in = RelationshipTo(_EVIDENCE, "DEFINED_IN", cardinality=ZeroOrOne)
    """Where a document defines it."""
    measured_in = RelationshipTo(_EVIDENCE, "MEASURED_IN", cardinality=ZeroOrOne)
    """Where a document says that its data is."""
    increases = RelationshipTo("ModelVariable", "INCREASES")
    """What rises with it."""
    decreases = RelationshipTo("ModelVariable", "DECREASES")
    """What falls as it rises."""
    affects = RelationshipTo("ModelVariable", "AFFECTS")
    """What it moves in no known direction."""
    model = RelationshipFrom("WorldModel", "INCLUDES", cardinality=ZeroOrOne)
    """The version that it is part of."""
    edges_out = RelationshipFrom("CausalEdge", "CAUSE")
    """The edges of which it is the cause."""
    edges_in = RelationshipFrom("CausalEdge", "EFFECT")
    """The edges of which it is the effect."""


class _Sized:
    size_kind = StringProperty()
    """`elasticity` or `slope`."""
    size_value = FloatProperty()
    """The best estimate of the size."""
    size_low = FloatProperty()
    """The low end of its interval."""
    size_high = FloatProperty()
    """The high end."""
    size_unit = StringProperty()
    """A slope's unit."""


class CausalEdge(Node, _Sized):
    """One variable's effect on another, in one version of a model."""

    __optional_labels__ = ("Sealed",)
    caption = "summary"
    sealed = (
        *(
            "cause",
            "effect",
            "sign",
            "strength",
            "confidence",
            "sources",
            "origin",
            "mechanism",
            "assumptions",
        ),
        *("first_evidence", "last_evidence", "delay_days", "delayed", "accepted"),
        *("size_kind", "size_value", "size_low", "size_high", "size_unit"),
    )
    sealed_links = ("CAUSE", "EFFECT", "SUPPORTED_BY", "CONTRADICTED_BY", "MODERATED_BY", "CHECKED_BY")
    leans_on = ("supported_by", "contradicted_by", "checked_by")
    made_at = "model.created_at"
    private = ("delay_ruling",)

    version = StringProperty(required=True)
    """The id of that version."""
    position = IntegerProperty(required=True)
    """Its place in its list."""
    summary = StringProperty(required=True)
    """Drawn as `price ─(+)→ churn`."""
    cause = StringProperty(required=True)
    """The cause's name."""
    effect = StringProperty(required=True)
    """The effect's name."""
    sign = StringProperty()
    """`+` or `-`; absent if no direction is known."""
    strength = StringProperty(required=True)
    """Its class of evidence."""
    confidence = FloatProperty(required=True)
    """That it exists with this sign. It is not the effect's size."""
    sources = IntegerProperty(required=True)
    """How many independent sources support it."""
    origin = StringProperty(required=True)
    """Where it came from."""
    first_evidence = Day()
    """The date of its oldest supporting document."""
    last_evidence = Day()
    """The date of its newest."""
    mechanism = StringProperty()
    """How it works, in a person's words."""
    assumptions = ArrayProperty(StringProperty())
    """What a reviewer says must hold for it to work."""
    delay_days = FloatProperty()
    """How long it takes."""
    delayed = BooleanProperty(required=True)
    """Whether it closes a loop, and so is not in counted paths."""
    delay_ruling = BooleanProperty()
    accepted = BooleanProperty(required=True)
    """Whether a reviewer has ruled on this very edge."""

    from_variable = RelationshipTo("ModelVariable", "CAUSE", cardinality=ZeroOrOne)
    """Its cause."""
    to_variable = RelationshipTo("ModelVariable", "EFFECT", cardinality=ZeroOrOne)
    """Its effect."""
    moderated_by = RelationshipTo("ModelVariable", "MODERATED_BY")
    """Variables that change its size."""
    supported_by = RelationshipTo(_EVIDENCE, "SUPPORTED_BY")
    """The quotes for it, the best first."""
    contradicted_by = RelationshipTo(_EVIDENCE, "CONTRADICTED_BY")
    """The quotes of the other sign, and denials."""
    checked_by = RelationshipTo("DataCheck", "CHECKED_BY")
    """What data said of it."""
    model = RelationshipFrom("WorldModel", "INCLUDES", cardinality=ZeroOrOne)
    """The version that it is part of."""


class DataCheck(Node):
    """What a table of data said about an edge."""

    __optional_labels__ = ("Sealed",)
    caption = "finding"
    sealed = ("method", "table", "agrees", "finding")

    position = IntegerProperty(required=True)
    """Its place in its list."""
    method = StringProperty(required=True)
    """How it was checked."""
    table = StringProperty(required=True)
    """The table's name."""
    agrees = BooleanProperty()
    """Whether the data bears the edge out; absent if it cannot tell."""
    finding = StringProperty(required=True)
    """The result, in words."""


class Identity(Node):
    """What is true by definition, such as revenue = price × volume."""

    __optional_labels__ = ("Sealed",)
    caption = "result"
    sealed = ("result", "operator", "terms", "inverse")
    draws_on = ("model",)
    made_at = "model.created_at"

    position = IntegerProperty(required=True)
    """Its place in its list."""
    result = StringProperty(required=True)
    """The variable that it defines."""
    operator = StringProperty(required=True)
    """How the terms are combined."""
    terms = ArrayProperty(StringProperty())
    """The variables that it is made of."""
    inverse = ArrayProperty(StringProperty())
    """The terms that are subtracted, or divided by."""

    model = RelationshipFrom("WorldModel", "INCLUDES", cardinality=ZeroOrOne)
    """The version that it is part of."""


class ScopeConstraint(Node):
    """A limit that a model's decisions must respect."""

    __optional_labels__ = ("Sealed",)
    caption = "text"
    sealed = ("text", "variable", "must_not", "limit", "unit")
    draws_on = ("model",)
    made_at = "model.created_at"

    position = IntegerProperty(required=True)
    """Its place in its list."""
    text = StringProperty(required=True)
    """In its author's words."""
    variable = StringProperty()
    """The variable that it limits, if one could be read."""
    must_not = StringProperty()
    """The way in which that variable is limited."""
    limit = FloatProperty()
    """The number that it names."""
    unit = StringProperty()
    """That number's unit."""

    model = RelationshipFrom("WorldModel", "INCLUDES", cardinality=ZeroOrOne)
    """The version that it is part of."""


class Omission(Node):
    """What a draft left out, for one reason."""

    caption = "reason"
    draws_on = ("model",)
    made_at = "model.created_at"

    position = IntegerProperty(required=True)
    """Its place in its list."""
    reason = StringProperty(required=True)
    """Why."""
    count = IntegerProperty(required=True)
    """How many."""
    examples = ArrayProperty(StringProperty())
    """The best attested of them."""

    model = RelationshipFrom("WorldModel", "INCLUDES", cardinality=ZeroOrOne)
    """The version that it is part of."""


class Review(Node, _Sized):
    """A ruling on one part of a draft, or a verdict on a whole version."""

    __optional_labels__ = ("Sealed",)
    caption = "action"
    sealed = (
        *("position", "action", "by", "at", "note", "cause", "effect", "new_cause", "new_effect", "sign"),
        *("misread", "mechanism", "assumptions", "moderators", "delay_days", "closes_loop", "variable"),
        *(
            "definition",
            "type",
            "measurement",
            "data_source",
            "controllable",
            "is_outcome",
            "good",
            "identity",
        ),
        *("size_kind", "size_value", "size_low", "size_high", "size_unit"),
    )
    sealed_links = ("REVIEWS", "RULED_ON")
    leans_on = ("ruled_on",)
    draws_on = ("model",)

    position = IntegerProperty()
    """Its place in the domain's history."""
    action = StringProperty(required=True)
    """What was done."""
    by = StringProperty(required=True)
    """Who did it."""
    at = DateTimeNeo4jFormatProperty(required=True)
    """When."""
    note = StringProperty()
    """Why."""
    cause = StringProperty()
    """The cause of the edge that was ruled on."""
    effect = StringProperty()
    """Its effect."""
    new_cause = StringProperty()
    """The cause that it was given instead."""
    new_effect = StringProperty()
    """The effect that it was given instead."""
    sign = StringProperty()
    """The sign that it was given."""
    misread = BooleanProperty()
    """Whether the quotes say the new sign, and were misread."""
    mechanism = StringProperty()
    """How the edge was said to work."""
    assumptions = ArrayProperty(StringProperty())
    """What was said to be needed for that."""
    moderators = ArrayProperty(StringProperty())
    """The variables said to change its size."""
    delay_days = FloatProperty()
    """How long it was said to take."""
    closes_loop = BooleanProperty()
    """Whether it was made the delayed edge of its loop."""
    variable = StringProperty()
    """The variable that was ruled on."""
    definition = StringProperty()
    """What it was said to mean."""
    type = StringProperty()
    """What values it was said to take."""
    measurement = StringProperty()
    """Whether it was said to have data."""
    data_source = StringProperty()
    """Where that data was said to be."""
    controllable = BooleanProperty()
    """Whether it was made a lever."""
    is_outcome = BooleanProperty()
    """Whether it was made an outcome."""
    good = StringProperty()
    """Which way was said to be good."""
    identity = StringProperty()
    """The identity that was added or removed."""

    model = RelationshipTo("WorldModel", "REVIEWS", cardinality=ZeroOrOne)
    """The version that it is about."""
    ruled_on = RelationshipTo(_EVIDENCE, "RULED_ON")
    """The quotes that the reviewer had before them."""
    judged = RelationshipTo("becausal.graph.nodes.evidence.Claim", "JUDGED")
    """Its `right` says whether the ruling finds the claim rightly read."""
