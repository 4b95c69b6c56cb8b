"""Inquiries and all that comes of them. Only a language model's prose here can hold a document's words."""

from neomodel import (
    ArrayProperty,
    DateTimeNeo4jFormatProperty,
    FloatProperty,
    IntegerProperty,
    RelationshipFrom,
    RelationshipTo,
    StringProperty,
    ZeroOrOne,
)

from becausal.graph.nodes.base import Node
from becausal.schema.access import Role

_RUN = "becausal.graph.nodes.record.Run"


class Inquiry(Node):
    """A question that is researched from both sides."""

    __optional_labels__ = ("Sealed",)
    caption = "question"
    sealed = ("question", "asked_by", "asked_at")

    question = StringProperty(required=True)
    asked_by = StringProperty(required=True)
    asked_at = DateTimeNeo4jFormatProperty(required=True)

    synthesis = RelationshipTo(_RUN, "SYNTHESISED_IN", cardinality=ZeroOrOne)


class Dossier(Node):
    """The case for one side of an inquiry."""

    caption = "position"
    leans_on = ("findings", "inquiry")
    made_at = "inquiry.asked_at"

    side = StringProperty(required=True)
    position = StringProperty(required=True)
    revision = IntegerProperty(required=True)
    notices = ArrayProperty(StringProperty())
    """Why a language model's plan or summary was not used."""

    inquiry = RelationshipTo("Inquiry", "ARGUES", cardinality=ZeroOrOne)
    steps = RelationshipTo("PlanStep", "PLANNED")
    findings = RelationshipTo("Finding", "INCLUDES")
    statements = RelationshipTo("Statement", "STATES")
    runs = RelationshipFrom(_RUN, "PRODUCED")


class PlanStep(Node):
    """One call of a tool, with the reasons for it and what came of it."""

    caption = "description"
    leans_on = ("depends_on",)

    number = IntegerProperty(required=True)
    revision = IntegerProperty(required=True)
    description = StringProperty(required=True)
    server = StringProperty(required=True)
    tool = StringProperty(required=True)
    arguments = StringProperty(required=True)
    """As they were sent, in JSON."""
    why_tool = StringProperty(required=True)
    why_query = StringProperty(required=True)
    origin = StringProperty(required=True)
    engine = StringProperty(required=True)
    state = StringProperty(required=True)
    result = StringProperty()
    weighed = IntegerProperty(required=True)

    depends_on = RelationshipTo("PlanStep", "DEPENDS_ON")
    findings = RelationshipTo("Finding", "FOUND")
    document = RelationshipTo("becausal.graph.nodes.evidence.Document", "RETURNED", cardinality=ZeroOrOne)


class Finding(Node):
    """A quote that takes a side in an inquiry, whichever side's research found it."""

    __optional_labels__ = ("Sealed",)
    caption = "reason"
    sealed = ("side", "reason", "strength", "topic", "effect")
    sealed_links = ("CITES",)
    leans_on = ("evidence",)

    side = StringProperty(required=True)
    reason = StringProperty(required=True)
    strength = FloatProperty(required=True)
    topic = StringProperty()
    effect = StringProperty()
    number = IntegerProperty()

    evidence = RelationshipTo("becausal.graph.nodes.evidence.Evidence", "CITES", cardinality=ZeroOrOne)
    conflicts = RelationshipTo("Finding", "CONFLICTS_WITH")


class DossierReview(Node):
    """One thing that a reviewer did to a dossier. Its checklist and its approval follow from these."""

    __optional_labels__ = ("Sealed",)
    caption = "action"
    sealed = ("number", "action", "revision", "reviewer", "at", "reason")
    sealed_links = ("REVIEWS", "COVERS")
    leans_on = ("findings",)

    number = IntegerProperty(required=True)
    action = StringProperty(required=True)
    revision = IntegerProperty(required=True)
    reviewer = StringProperty(required=True)
    at = DateTimeNeo4jFormatProperty(required=True)
    reason = StringProperty()

    dossier = RelationshipTo("Dossier", "REVIEWS", cardinality=ZeroOrOne)
    findings = RelationshipTo("Finding", "COVERS")


class Statement(Node):
    """A sentence of a report, or of a language model's summary of a dossier."""

    __optional_labels__ = ("Sealed",)
    caption = "text"
    sealed = ("number", "section", "quoted", "engine")
    sealed_links = ("CITES",)
    erasable = ("text",)
    leans_on = ("findings",)

    number = IntegerProperty(required=True)
    """Its place in the text."""
    section = StringProperty(required=True)
    """The part of the report that it stands in."""
    text = StringProperty()
    """Its words, until a document that it cites is erased."""
    quoted = IntegerProperty(required=True)
    """The quotes of this many of its findings are to be read after the text."""
    engine = StringProperty(required=True)
    """What wrote it."""
    salt = StringProperty()

    findings = RelationshipTo("Finding", "CITES")


class Report(Node):
    """The synthesis of an inquiry's two approved dossiers."""

    __optional_labels__ = ("Sealed",)
    caption = "leaning"
    sealed = ("leaning", "engine", "notices", "created_at")
    sealed_links = ("STATES", "WEIGHS")
    leans_on = ("dossiers", "statements")

    leaning = StringProperty(required=True)
    engine = StringProperty(required=True)
    notices = ArrayProperty(StringProperty())
    created_at = DateTimeNeo4jFormatProperty(required=True)

    dossiers = RelationshipTo("Dossier", "WEIGHS")
    statements = RelationshipTo("Statement", "STATES")
    run = RelationshipFrom(_RUN, "PRODUCED", cardinality=ZeroOrOne)


class ToolServer(Node):
    """An MCP server that an admin has registered for research, with the tools that may be called."""

    caption = "name"
    read_by = Role.ADMIN

    name = StringProperty(required=True)
    url = StringProperty(required=True)
    allowed = ArrayProperty(StringProperty())
    secret_env = StringProperty()
