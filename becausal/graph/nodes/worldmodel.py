"""World models. Each version has nodes of its own, which are sealed when it is approved."""

from neomodel import (
    ArrayProperty,
    BooleanProperty,
    DateTimeNeo4jFormatProperty,
    FloatProperty,
    IntegerProperty,
    RelationshipTo,
    StringProperty,
)

from becausal.graph.nodes.base import Day, Node

_EVIDENCE = "becausal.graph.nodes.evidence.Evidence"


class Domain(Node):
    """Whoever changes one of its versions locks this node first."""

    caption = "name"

    name = StringProperty(required=True)
    versions = IntegerProperty(required=True)
    reviews = IntegerProperty(required=True)

    models = RelationshipTo("WorldModel", "HAS_VERSION")


class WorldModel(Node):
    __optional_labels__ = ("Sealed",)
    sealed = ("domain", "number", "outcomes", "horizon", "engine", "approved_at", "approved_by")
    sealed_links = ("INCLUDES", "BASED_ON")

    domain = StringProperty(required=True)
    number = IntegerProperty(required=True)
    status = StringProperty(required=True)
    active_in = StringProperty(unique_index=True)
    """The domain, while it is active: the constraint on it allows one active version."""
    revision = StringProperty(required=True)
    """Changes whenever its content does."""
    outcomes = ArrayProperty(StringProperty())
    horizon = StringProperty()
    engine = StringProperty()
    created_at = DateTimeNeo4jFormatProperty(required=True)
    created_by = StringProperty(required=True)
    approved_at = DateTimeNeo4jFormatProperty()
    approved_by = StringProperty()
    undone = BooleanProperty()
    """A rollback went back past it, so its rulings are not carried forward."""

    variables = RelationshipTo("ModelVariable", "INCLUDES")
    edges = RelationshipTo("CausalEdge", "INCLUDES")
    identities = RelationshipTo("Identity", "INCLUDES")
    constraints = RelationshipTo("ScopeConstraint", "INCLUDES")
    omissions = RelationshipTo("Omission", "INCLUDES")
    based_on = RelationshipTo("WorldModel", "BASED_ON")
    replaces = RelationshipTo("WorldModel", "REPLACES")


class ModelVariable(Node):
    __optional_labels__ = ("Sealed",)
    caption = "name"
    sealed = (
        *("name", "member_names", "member_relations", "measurement", "type", "definition", "data_source"),
        *("is_outcome", "controllable", "good"),
    )
    sealed_links = ("INCREASES", "DECREASES", "AFFECTS", "DEFINED_IN", "MEASURED_IN")

    version = StringProperty(required=True)
    position = IntegerProperty(required=True)
    name = StringProperty(required=True)
    member_names = ArrayProperty(StringProperty())
    member_relations = ArrayProperty(StringProperty())
    """For each name: same, narrower or broader, followed by " opposite" if it moves the other way."""
    measurement = StringProperty(required=True)
    type = StringProperty(required=True)
    definition = StringProperty()
    data_source = StringProperty()
    is_outcome = BooleanProperty(required=True)
    controllable = BooleanProperty(required=True)
    good = StringProperty()

    stands_for = RelationshipTo("becausal.graph.nodes.variables.Variable", "STANDS_FOR")
    defined_in = RelationshipTo(_EVIDENCE, "DEFINED_IN")
    measured_in = RelationshipTo(_EVIDENCE, "MEASURED_IN")
    increases = RelationshipTo("ModelVariable", "INCREASES")
    decreases = RelationshipTo("ModelVariable", "DECREASES")
    affects = RelationshipTo("ModelVariable", "AFFECTS")


class _Sized:
    size_kind = StringProperty()
    size_value = FloatProperty()
    size_low = FloatProperty()
    size_high = FloatProperty()
    size_unit = StringProperty()


class CausalEdge(Node, _Sized):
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

    version = StringProperty(required=True)
    position = IntegerProperty(required=True)
    summary = StringProperty(required=True)
    cause = StringProperty(required=True)
    effect = StringProperty(required=True)
    sign = StringProperty()
    strength = StringProperty(required=True)
    confidence = FloatProperty(required=True)
    sources = IntegerProperty(required=True)
    origin = StringProperty(required=True)
    first_evidence = Day()
    last_evidence = Day()
    mechanism = StringProperty()
    assumptions = ArrayProperty(StringProperty())
    delay_days = FloatProperty()
    delayed = BooleanProperty(required=True)
    delay_ruling = BooleanProperty()
    accepted = BooleanProperty(required=True)

    from_variable = RelationshipTo("ModelVariable", "CAUSE")
    to_variable = RelationshipTo("ModelVariable", "EFFECT")
    moderated_by = RelationshipTo("ModelVariable", "MODERATED_BY")
    supported_by = RelationshipTo(_EVIDENCE, "SUPPORTED_BY")
    contradicted_by = RelationshipTo(_EVIDENCE, "CONTRADICTED_BY")
    checked_by = RelationshipTo("DataCheck", "CHECKED_BY")


class DataCheck(Node):
    __optional_labels__ = ("Sealed",)
    caption = "finding"
    sealed = ("method", "table", "agrees", "finding")

    position = IntegerProperty(required=True)
    method = StringProperty(required=True)
    table = StringProperty(required=True)
    agrees = BooleanProperty()
    finding = StringProperty(required=True)


class Identity(Node):
    __optional_labels__ = ("Sealed",)
    caption = "result"
    sealed = ("result", "operator", "terms", "inverse")

    position = IntegerProperty(required=True)
    result = StringProperty(required=True)
    operator = StringProperty(required=True)
    terms = ArrayProperty(StringProperty())
    inverse = ArrayProperty(StringProperty())


class ScopeConstraint(Node):
    __optional_labels__ = ("Sealed",)
    caption = "text"
    sealed = ("text", "variable", "must_not", "limit", "unit")

    position = IntegerProperty(required=True)
    text = StringProperty(required=True)
    variable = StringProperty()
    must_not = StringProperty()
    limit = FloatProperty()
    unit = StringProperty()


class Omission(Node):
    caption = "reason"

    position = IntegerProperty(required=True)
    reason = StringProperty(required=True)
    count = IntegerProperty(required=True)
    examples = ArrayProperty(StringProperty())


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

    position = IntegerProperty()
    action = StringProperty(required=True)
    by = StringProperty(required=True)
    at = DateTimeNeo4jFormatProperty(required=True)
    note = StringProperty()
    cause = StringProperty()
    effect = StringProperty()
    new_cause = StringProperty()
    new_effect = StringProperty()
    sign = StringProperty()
    misread = BooleanProperty()
    mechanism = StringProperty()
    assumptions = ArrayProperty(StringProperty())
    moderators = ArrayProperty(StringProperty())
    delay_days = FloatProperty()
    closes_loop = BooleanProperty()
    variable = StringProperty()
    definition = StringProperty()
    type = StringProperty()
    measurement = StringProperty()
    data_source = StringProperty()
    controllable = BooleanProperty()
    is_outcome = BooleanProperty()
    good = StringProperty()
    identity = StringProperty()

    model = RelationshipTo("WorldModel", "REVIEWS")
    ruled_on = RelationshipTo(_EVIDENCE, "RULED_ON")
