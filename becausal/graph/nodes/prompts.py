"""What was said to an LLM, so that its results can be traced to the wording that brought them."""

from neomodel import DateTimeNeo4jFormatProperty, IntegerProperty, RelationshipTo, StringProperty

from becausal.graph.nodes.base import Node


class PromptVersion(Node):
    """Its id is the label that spans and the names of readers carry."""

    name = StringProperty(required=True)
    version = IntegerProperty(required=True)
    instructions = StringProperty(required=True)
    reply_schema = StringProperty(required=True)
    first_used_at = DateTimeNeo4jFormatProperty(required=True)

    previous = RelationshipTo("PromptVersion", "REPLACES")
