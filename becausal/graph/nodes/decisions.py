"""Decisions, what they rested on, and what became of them."""

from neomodel import (
    ArrayProperty,
    BooleanProperty,
    DateTimeNeo4jFormatProperty,
    FloatProperty,
    IntegerProperty,
    RelationshipTo,
    StringProperty,
    ZeroOrOne,
)

from becausal.graph.nodes.base import ANY_NODE, Node

_POLICY_VERSION = "becausal.graph.nodes.policies.PolicyVersion"


class Actor(Node):
    """A person or an agent who decides or approves."""

    caption = "name"

    name = StringProperty(required=True)
    """As first given."""


class Entity(Node):
    """A customer, service or anything else that decisions are about."""

    caption = "name"

    name = StringProperty(required=True)
    """As first given."""
    key = StringProperty(required=True)
    """Its name in lower case, by which it is matched."""
    kind = StringProperty()
    """Such as customer or service, as first given."""


class Input(Node):
    """Something that was looked up in order to decide."""

    __optional_labels__ = ("Sealed",)
    caption = "system"
    sealed = ("position", "system", "entity", "query", "result", "relevance", "retrieved_at")

    position = IntegerProperty(required=True)
    """Its place among the decision's inputs, from 0."""
    system = StringProperty(required=True)
    """Where it was looked up."""
    entity = StringProperty()
    """The kind of record that was looked up."""
    query = StringProperty()
    """What was asked."""
    result = StringProperty()
    """What came back, in JSON."""
    relevance = StringProperty()
    """Why it mattered."""
    retrieved_at = DateTimeNeo4jFormatProperty()
    """When it was looked up."""


class Decision(Node):
    """A decision and why it was made, as first recorded. Amendments change it without rewriting it."""

    __optional_labels__ = ("Sealed", "CurrentDecision")
    caption = "heading"
    sealed = (
        *("key", "type", "recorded_status", "actor_type", "decided_at", "outcome", "context", "automatic"),
        *("policy", "policy_version", "policy_rule", "is_exception", "exception_reason"),
        *("recorded_by", "recorded_at", "audit_id"),
    )
    sealed_links = (
        *("DECIDED_BY", "APPROVED_BY", "AUTHORISED_BY", "CONSULTED", "APPLIED", "EXCEPTION_TO"),
        *("FOLLOWED", "ABOUT", "BASED_ON", "IMPORTED_FROM"),
    )
    made_at = "decided_at"
    erasable = ("title", "rationale", "reasoning", "alternatives")
    leans_on = (
        *("inputs", "precedents", "based_on", "hypothesis", "applied", "excepted", "approvals"),
        *("version", "incidents"),
    )
    private = (
        *("salt", "fingerprint", "entries", "handle", "series"),
        *("words", "lead", "pairs", "mentions", "stances", "events"),
    )

    key = StringProperty(required=True)
    """Its author's own id or, with none, the same as its id."""
    title = StringProperty()
    """As first recorded; filter on `heading` for the title as amended."""
    heading = StringProperty(required=True)
    """Its title as amended."""
    type = StringProperty(required=True)
    """Such as exception, approval or policy_application."""
    status = StringProperty(required=True)
    """As amended: proposed, accepted, rejected, deprecated or superseded."""
    recorded_status = StringProperty(required=True)
    """Its status when it was recorded."""
    actor_type = StringProperty()
    """Such as person or agent."""
    decided_at = DateTimeNeo4jFormatProperty(required=True)
    """When it was decided."""
    rationale = StringProperty()
    """Why, in its author's words."""
    reasoning = ArrayProperty(StringProperty())
    """The steps that led to it."""
    alternatives = StringProperty()
    """The options that were passed over, and why, in JSON."""
    outcome = StringProperty()
    """What was decided, as first recorded, in JSON."""
    current_outcome = StringProperty()
    """The same, as amended."""
    context = StringProperty()
    """The facts of the case, as first recorded, in JSON."""
    current_context = StringProperty()
    """The same, as amended."""
    policy = StringProperty()
    """The name of the policy that it fell under, which need not be kept in Becausal."""
    policy_version = StringProperty()
    """The version of that policy."""
    policy_rule = StringProperty()
    """The rule that applied."""
    is_exception = BooleanProperty(required=True)
    """Whether it departs from that policy."""
    exception_reason = StringProperty()
    """Why it does."""
    verdict = StringProperty()
    """How it last turned out: good, mixed or bad."""
    verdict_note = StringProperty()
    """The note that came with that verdict."""
    automatic = BooleanProperty(required=True)
    """Whether it is one of Becausal's own traces, such as approving a model."""
    recorded_by = StringProperty(required=True)
    """Who recorded it."""
    recorded_at = DateTimeNeo4jFormatProperty(required=True)
    """When it was recorded."""
    audit_id = StringProperty(required=True)
    """Its entry in the audit ledger."""
    erased = BooleanProperty()
    """Whether its words were erased with the document that it was imported from."""
    salt = StringProperty()
    fingerprint = StringProperty()
    """Of what its author last gave, to tell a repeat from a clash."""
    entries = IntegerProperty()
    """How many amendments and outcomes it has."""
    words = StringProperty()
    """All its text, as amended, for keyword search."""
    lead = StringProperty()
    """Its title and first passage."""
    pairs = StringProperty()
    """Each of its words joined to the next."""
    handle = StringProperty()
    """How other decisions name it, such as `adr_22`."""
    series = StringProperty()
    """The folder within which its handle is unique."""
    mentions = StringProperty()
    """The handles in its text."""
    stances = ArrayProperty(StringProperty())
    """What it takes up and what it gives up."""
    events = ArrayProperty(StringProperty())
    """The days and files by which its text names incidents."""

    actor = RelationshipTo("Actor", "DECIDED_BY", cardinality=ZeroOrOne)
    """Who decided."""
    approvers = RelationshipTo("Actor", "APPROVED_BY")
    """Those whom its author says approved it."""
    inputs = RelationshipTo("Input", "CONSULTED")
    """What was looked up."""
    precedents = RelationshipTo("Decision", "FOLLOWED")
    """The decisions that its author took as precedents."""
    cites = RelationshipTo("Decision", "CITES")
    """The decisions that its text names."""
    supersedes = RelationshipTo("Decision", "SUPERSEDES")
    """The decisions that it replaces."""
    possibly_supersedes = RelationshipTo("Decision", "POSSIBLY_SUPERSEDES")
    """The decisions that it seems to reverse, until a reviewer rules."""
    leaves_standing = RelationshipTo("Decision", "LEAVES_STANDING")
    """The decisions that it seemed to reverse, and that a reviewer ruled it does not."""
    applied = RelationshipTo(_POLICY_VERSION, "APPLIED", cardinality=ZeroOrOne)
    """The version of the policy that it applied."""
    excepted = RelationshipTo(_POLICY_VERSION, "EXCEPTION_TO", cardinality=ZeroOrOne)
    """The version of the policy that it departs from."""
    approvals = RelationshipTo("becausal.graph.nodes.policies.Approval", "AUTHORISED_BY")
    """The granted requests that allow it."""
    entities = RelationshipTo("Entity", "ABOUT")
    """What it is about."""
    facts = RelationshipTo("Fact", "HAS_FACT")
    """The values of its context, as amended."""
    based_on = RelationshipTo(ANY_NODE, "BASED_ON")
    """The answers, models, reports and other records that it relied on."""
    hypothesis = RelationshipTo(
        "becausal.graph.nodes.engagements.Hypothesis", "IMPLEMENTS", cardinality=ZeroOrOne
    )
    """The hypothesis of an engagement that it puts into effect."""
    version = RelationshipTo(
        "becausal.graph.nodes.evidence.DocumentVersion", "IMPORTED_FROM", cardinality=ZeroOrOne
    )
    """The version of the decision record that it was imported from."""
    incidents = RelationshipTo("becausal.graph.nodes.incidents.Incident", "CITES")
    """The incidents that its text names."""
    amendments = RelationshipTo("Amendment", "AMENDED_BY")
    """The later entries that change it."""
    outcomes = RelationshipTo("DecisionOutcome", "TURNED_OUT")
    """How it turned out."""
    passages = RelationshipTo("DecisionPassage", "CONTAINS")
    """Its text, as search reads it."""


class Amendment(Node):
    """A later entry that changes a decision."""

    __optional_labels__ = ("Sealed",)
    caption = "reason"
    sealed = ("number", "reason", "status", "amended_by", "amended_at")
    sealed_links = ("SUPERSEDED_BY",)
    erasable = ("changes",)
    private = ("salt",)

    number = IntegerProperty(required=True)
    """Its place in the decision's journal, among amendments and outcomes."""
    reason = StringProperty(required=True)
    """Why it was changed."""
    status = StringProperty()
    """The decision's new status, if that changed."""
    changes = StringProperty()
    """The other fields that it replaces, in JSON."""
    amended_by = StringProperty(required=True)
    """Who changed it."""
    amended_at = DateTimeNeo4jFormatProperty(required=True)
    """When."""
    erased = BooleanProperty()
    """Whether its words were erased with a document."""
    salt = StringProperty()

    superseded_by = RelationshipTo("Decision", "SUPERSEDED_BY", cardinality=ZeroOrOne)
    """The decision that it names as the successor."""


class DecisionOutcome(Node):
    """How a decision turned out."""

    __optional_labels__ = ("Sealed",)
    caption = "verdict"
    sealed = ("number", "verdict", "note", "measures", "observed_at", "recorded_by", "recorded_at")
    sealed_links = ("BASED_ON",)
    leans_on = ("based_on",)

    number = IntegerProperty(required=True)
    """Its place in the decision's journal, among amendments and outcomes."""
    verdict = StringProperty(required=True)
    """Good, mixed or bad."""
    note = StringProperty()
    """What happened."""
    measures = StringProperty()
    """What was measured, in JSON."""
    observed_at = DateTimeNeo4jFormatProperty(required=True)
    """When it was seen."""
    recorded_by = StringProperty(required=True)
    """Who recorded it."""
    recorded_at = DateTimeNeo4jFormatProperty(required=True)
    """When it was recorded."""

    based_on = RelationshipTo(ANY_NODE, "BASED_ON")
    """The assessments and other records that show it."""


class Fact(Node):
    """One value of a decision's context, shared by all that have it, so that a filter can use an index."""

    caption = "text"

    name = StringProperty(required=True)
    """The context's key. A nested one is written `a.b`."""
    text = StringProperty(required=True)
    """The value, in lower case."""
    number = FloatProperty()
    """The value, if it is a number."""


class DecisionPassage(Node):
    """A part of a decision's text, as precedent search reads it."""

    caption = "text"
    read_by = None

    position = IntegerProperty(required=True)
    """Its place, from 0."""
    text = StringProperty(required=True)
    """An exact slice."""
    embedding = ArrayProperty(FloatProperty(), required=True)
