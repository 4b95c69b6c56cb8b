"""The store's own record: tokens, runs and the audit ledger."""

from neomodel import (
    ArrayProperty,
    BooleanProperty,
    DateTimeNeo4jFormatProperty,
    FloatProperty,
    IntegerProperty,
    JSONProperty,
    RelationshipFrom,
    RelationshipTo,
    StringProperty,
    ZeroOrOne,
)

from becausal.graph.nodes.base import ANY_NODE, Node
from becausal.schema.access import Role


class Store(Node):
    """The one node that says how this graph was built."""

    read_by = None

    embedder = StringProperty(required=True)
    migrations = ArrayProperty(StringProperty())
    restore = StringProperty()
    """Set while a backup is being restored, with its lease and the hashes of the tokens that it keeps."""
    restore_until = DateTimeNeo4jFormatProperty()
    restore_keeps = ArrayProperty(StringProperty())


class Token(Node):
    """A bearer token. Its secret is never stored."""

    __optional_labels__ = ("Sealed",)
    caption = "name"
    sealed = ("name", "role", "hash", "created_at")
    private = ("hash",)
    read_by = Role.ADMIN

    name = StringProperty(required=True)
    """The person or agent that holds it."""
    role = StringProperty(required=True)
    """What it may do."""
    hash = StringProperty(required=True, unique_index=True)
    created_at = DateTimeNeo4jFormatProperty(required=True)
    """When it was made."""
    revoked_at = DateTimeNeo4jFormatProperty()
    """When it stopped working."""


class Run(Node):
    """A piece of work that survives restarts."""

    caption = "kind"
    private = ("request", "checkpoint", "lapses", "lease_until", "trace", "deadline", "role")

    kind = StringProperty(required=True)
    """What it does, such as `ingest`."""
    state = StringProperty(required=True)
    """Queued, running, succeeded, failed or cancelled."""
    caller = StringProperty(required=True)
    """Who asked for it."""
    role = StringProperty(required=True)
    """The role that it acts with."""
    request = JSONProperty(required=True)
    result = JSONProperty()
    """What it made."""
    checkpoint = JSONProperty()
    error = StringProperty()
    """Why it failed."""
    error_code = StringProperty()
    """The code of that error."""
    attempt = IntegerProperty(required=True)
    """1, and one more each time that it is resumed or retried."""
    lapses = IntegerProperty(required=True)
    item_count = IntegerProperty(required=True)
    """How many pieces it has finished."""
    failure_count = IntegerProperty(required=True)
    """How many of those failed."""
    step = StringProperty()
    """What it is doing, or did last."""
    done = IntegerProperty()
    """How much of that step is done."""
    total = IntegerProperty()
    """How much there is in that step."""
    created_at = DateTimeNeo4jFormatProperty(required=True)
    """When it was asked for."""
    finished_at = DateTimeNeo4jFormatProperty()
    """When it ended."""
    lease_until = DateTimeNeo4jFormatProperty()
    deadline = DateTimeNeo4jFormatProperty()
    trace = StringProperty()
    """The W3C traceparent of the request that started it."""
    """When it will be stopped."""

    items = RelationshipTo("RunItem", "REPORTED")
    """Its finished pieces."""
    source = RelationshipTo("becausal.graph.nodes.evidence.Source", "SYNCED", cardinality=ZeroOrOne)
    """The source that it synced."""
    spans = RelationshipTo("Span", "TRACED")
    """Its timed steps."""
    reward = RelationshipTo("becausal.graph.nodes.tuning.Reward", "EARNED", cardinality=ZeroOrOne)
    """Its score, as last stored."""


class RunItem(Node):
    """One finished piece of a run, such as one document of an ingest."""

    caption = "key"
    draws_on = ("run",)
    made_at = "run.created_at"

    key = StringProperty(required=True)
    """Names it within its run."""
    position = IntegerProperty(required=True)
    """Its place among the run's pieces."""
    failed = BooleanProperty(required=True)
    """Whether it holds an `error`."""
    content = JSONProperty(required=True)
    """What was done."""
    run = RelationshipFrom("Run", "REPORTED", cardinality=ZeroOrOne)
    """The run that did it."""


class Span(Node):
    """A timed step of a run."""

    caption = "name"
    draws_on = ("run",)

    name = StringProperty(required=True)
    """What was done."""
    attempt = IntegerProperty(required=True)
    """The attempt that did it."""
    started_at = DateTimeNeo4jFormatProperty(required=True)
    """When it began."""
    seconds = FloatProperty(required=True)
    """How long it took."""
    attributes = JSONProperty(required=True)
    """Its counts, ids and engines."""
    error = StringProperty()
    """The kind of error that ended it."""

    parent = RelationshipTo("Span", "CHILD_OF", cardinality=ZeroOrOne)
    """The step that it is part of."""
    run = RelationshipFrom("Run", "TRACED", cardinality=ZeroOrOne)
    """The run that it is a step of."""


class AuditHead(Node):
    """The end of the audit ledger, which every writer locks."""

    read_by = None

    sequence = IntegerProperty(required=True)
    hash = StringProperty(required=True)


class AuditEntry(Node):
    """One change, as the audit ledger holds it."""

    caption = "action"
    private = ("encoding", "seals")

    sequence = IntegerProperty(required=True, unique_index=True)
    """Its place in the chain, from 1."""
    encoding = IntegerProperty(required=True)
    at = DateTimeNeo4jFormatProperty(required=True)
    """When it happened."""
    actor = StringProperty(required=True)
    """Who did it."""
    action = StringProperty(required=True)
    """What they did, such as `model.approve`."""
    subjects = ArrayProperty(StringProperty())
    """The ids of what it was done to."""
    details = StringProperty(required=True)
    """More about it, as JSON text."""
    seals = StringProperty(required=True)
    previous = StringProperty(required=True)
    """The hash of the entry before it."""
    hash = StringProperty(required=True)
    """Its hash, which covers all the entries before it."""

    following = RelationshipTo("AuditEntry", "NEXT", cardinality=ZeroOrOne)
    """The next entry."""
    sealed_records = RelationshipTo(ANY_NODE, "SEALS")
    """The records that it sealed against change."""
