"""Variables, and the reversible links between them."""

from neomodel import (
    ArrayProperty,
    DateTimeNeo4jFormatProperty,
    IntegerProperty,
    RelationshipTo,
    StringProperty,
)

from becausal.graph.nodes.base import Node


class Variable(Node):
    """Each link has an `origin`: glossary, reviewer, or wording for those that follow from the names."""

    caption = "name"

    name = StringProperty(required=True)
    renamed_to = StringProperty()
    renamed_at = DateTimeNeo4jFormatProperty()

    same_as = RelationshipTo("Variable", "SAME_AS")
    opposite_of = RelationshipTo("Variable", "OPPOSITE_OF")
    narrower_than = RelationshipTo("Variable", "NARROWER_THAN")
    distinct_from = RelationshipTo("Variable", "DISTINCT_FROM")


class Acronym(Node):
    caption = "short"

    short = StringProperty(required=True)
    long = StringProperty(required=True)

    version = RelationshipTo("becausal.graph.nodes.evidence.DocumentVersion", "DEFINED_IN")


class Vocabulary(Node):
    """The one node that whoever changes links between variables locks first."""

    linked_at = DateTimeNeo4jFormatProperty()
    census = ArrayProperty(IntegerProperty())
    """How many claims, current claims and acronyms there were when the links were last drawn."""
