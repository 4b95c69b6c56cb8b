"""Variables, and the reversible links between them."""

from neomodel import (
    ArrayProperty,
    DateTimeNeo4jFormatProperty,
    IntegerProperty,
    RelationshipFrom,
    RelationshipTo,
    StringProperty,
    ZeroOrOne,
)

from becausal.graph.nodes.base import Node


class Variable(Node):
    """Something that varies, as documents name it. Each link to another has an `origin`."""

    caption = "name"
    draws_on = ("as_cause", "as_effect")

    name = StringProperty(required=True)
    """Its commonest spelling."""
    renamed_to = StringProperty()
    """The name that a reviewer gave its group."""
    renamed_at = DateTimeNeo4jFormatProperty()
    """When they did."""

    same_as = RelationshipTo("Variable", "SAME_AS")
    """Variables that it is counted as."""
    opposite_of = RelationshipTo("Variable", "OPPOSITE_OF")
    """Variables that fall when it rises."""
    narrower_than = RelationshipTo("Variable", "NARROWER_THAN")
    """Variables that it is a kind of."""
    distinct_from = RelationshipTo("Variable", "DISTINCT_FROM")
    """Variables that it must be kept apart from."""
    as_cause = RelationshipFrom("becausal.graph.nodes.evidence.Claim", "CAUSE")
    """The claims that name it as their cause."""
    as_effect = RelationshipFrom("becausal.graph.nodes.evidence.Claim", "EFFECT")
    """The claims that name it as their effect."""


class Acronym(Node):
    """A short form that a document spells out."""

    caption = "short"
    draws_on = ("version",)

    short = StringProperty(required=True)
    """The short form."""
    long = StringProperty(required=True)
    """What it stands for."""

    version = RelationshipTo(
        "becausal.graph.nodes.evidence.DocumentVersion", "DEFINED_IN", cardinality=ZeroOrOne
    )
    """Where it is spelled out."""


class Vocabulary(Node):
    """The one node that whoever changes links between variables locks first."""

    read_by = None

    linked_at = DateTimeNeo4jFormatProperty()
    census = ArrayProperty(IntegerProperty())
    """How many claims, current claims and acronyms there were when the links were last drawn."""
