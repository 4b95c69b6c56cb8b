"""What was said to an LLM, so that its results can be traced to the wording that brought them."""

from neomodel import (
    DateTimeNeo4jFormatProperty,
    IntegerProperty,
    RelationshipTo,
    StringProperty,
    ZeroOrOne,
)

from becausal.graph.nodes.base import Node


class PromptVersion(Node):
    """One wording of a prompt. Its id is the label that spans and the names of readers carry."""

    leans_on = ("previous",)

    name = StringProperty(required=True)
    """What it is for."""
    version = IntegerProperty(required=True)
    """Its number."""
    instructions = StringProperty(required=True)
    """Its text."""
    reply_schema = StringProperty(required=True)
    """The JSON Schema of its reply."""
    first_used_at = DateTimeNeo4jFormatProperty(required=True)
    """When it was first sent."""

    previous = RelationshipTo("PromptVersion", "REPLACES", cardinality=ZeroOrOne)
    """The wording that it replaced."""
