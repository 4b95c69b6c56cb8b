"""The store's own record: tokens, runs and the audit ledger."""

from neomodel import (
    ArrayProperty,
    BooleanProperty,
    DateTimeNeo4jFormatProperty,
    FloatProperty,
    IntegerProperty,
    JSONProperty,
    RelationshipTo,
    StringProperty,
)

from becausal.graph.nodes.base import Node


class Store(Node):
    embedder = StringProperty(required=True)
    migrations = ArrayProperty(StringProperty())


class Token(Node):
    __optional_labels__ = ("Sealed",)
    caption = "name"
    sealed = ("name", "role", "hash", "created_at")

    name = StringProperty(required=True)
    role = StringProperty(required=True)
    hash = StringProperty(required=True, unique_index=True)
    created_at = DateTimeNeo4jFormatProperty(required=True)
    revoked_at = DateTimeNeo4jFormatProperty()


class Run(Node):
    caption = "kind"

    kind = StringProperty(required=True)
    state = StringProperty(required=True)
    caller = StringProperty(required=True)
    role = StringProperty(required=True)
    request = JSONProperty(required=True)
    result = JSONProperty()
    checkpoint = JSONProperty()
    error = StringProperty()
    error_code = StringProperty()
    attempt = IntegerProperty(required=True)
    lapses = IntegerProperty(required=True)
    item_count = IntegerProperty(required=True)
    failure_count = IntegerProperty(required=True)
    step = StringProperty()
    done = IntegerProperty()
    total = IntegerProperty()
    created_at = DateTimeNeo4jFormatProperty(required=True)
    finished_at = DateTimeNeo4jFormatProperty()
    lease_until = DateTimeNeo4jFormatProperty()
    deadline = DateTimeNeo4jFormatProperty()

    items = RelationshipTo("RunItem", "REPORTED")
    source = RelationshipTo("becausal.graph.nodes.evidence.Source", "SYNCED")
    spans = RelationshipTo("Span", "TRACED")


class RunItem(Node):
    """One finished piece of a run, such as one document of an ingest."""

    caption = "key"

    key = StringProperty(required=True)
    position = IntegerProperty(required=True)
    failed = BooleanProperty(required=True)
    content = JSONProperty(required=True)


class Span(Node):
    caption = "name"

    name = StringProperty(required=True)
    attempt = IntegerProperty(required=True)
    started_at = DateTimeNeo4jFormatProperty(required=True)
    seconds = FloatProperty(required=True)
    attributes = JSONProperty(required=True)
    error = StringProperty()

    parent = RelationshipTo("Span", "CHILD_OF")


class AuditHead(Node):
    sequence = IntegerProperty(required=True)
    hash = StringProperty(required=True)


class AuditEntry(Node):
    caption = "action"

    sequence = IntegerProperty(required=True, unique_index=True)
    encoding = IntegerProperty(required=True)
    at = DateTimeNeo4jFormatProperty(required=True)
    actor = StringProperty(required=True)
    action = StringProperty(required=True)
    subjects = ArrayProperty(StringProperty())
    details = StringProperty(required=True)
    seals = StringProperty(required=True)
    previous = StringProperty(required=True)
    hash = StringProperty(required=True)

    following = RelationshipTo("AuditEntry", "NEXT")
