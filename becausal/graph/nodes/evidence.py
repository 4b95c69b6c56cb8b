"""Documents, their passages, and the quotes and claims taken from them."""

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


class Source(Node):
    caption = "name"

    name = StringProperty(required=True)
    kind = StringProperty()
    """Absent, with all that follows, from a source whose files are uploaded."""
    location = StringProperty()
    query = StringProperty()
    endpoint = StringProperty()
    secret_env = StringProperty()
    schedule = StringProperty()
    next_sync_at = DateTimeNeo4jFormatProperty()
    claims = BooleanProperty()
    date_order = StringProperty()
    decimal = StringProperty()
    encoding = StringProperty()

    documents = RelationshipTo("Document", "CONTAINS")
    files = RelationshipTo("SourceFile", "HAS_FILE")


class SourceFile(Node):
    """A file of a source. It holds one document, or one for each of its records."""

    caption = "name"

    name = StringProperty(required=True)
    hashes = ArrayProperty(StringProperty())
    """Of every content that it has had, under which the originals are kept."""
    stamp = StringProperty()
    """Its size and time, or its ETag, when it had `stamped_hash`: a sync need not fetch it again."""
    stamped_hash = StringProperty()
    settled = StringProperty()
    """Stands for the content and options with which it was last read in full, so that it can be skipped."""


class Document(Node):
    caption = "name"

    name = StringProperty(required=True)
    state = StringProperty(required=True)
    versions = IntegerProperty(required=True)
    marked_summary = BooleanProperty()
    """A reviewer's word on whether it is a summary, which overrules its own."""
    independent_source = StringProperty()
    """Equal for copies of one text, and absent from a summary of other documents."""

    file = RelationshipTo("SourceFile", "READ_FROM")
    history = RelationshipTo("DocumentVersion", "HAS_VERSION")
    copies = RelationshipTo("Document", "COPY_OF")


class DocumentVersion(Node):
    __optional_labels__ = ("CurrentVersion", "Sealed", "Uncompared")
    caption = "title"
    sealed = ("number", "hash", "date", "ingested_at")
    erasable = ("text", "title")

    number = IntegerProperty(required=True)
    hash = StringProperty(required=True)
    fingerprint = StringProperty()
    file_hash = StringProperty()
    text = StringProperty()
    title = StringProperty()
    format = StringProperty(required=True)
    date = Day()
    date_origin = StringProperty()
    is_summary = BooleanProperty(required=True)
    page_numbers = ArrayProperty(IntegerProperty())
    page_starts = ArrayProperty(IntegerProperty())
    page_ends = ArrayProperty(IntegerProperty())
    page_labels = ArrayProperty(StringProperty())
    unread_pages = ArrayProperty(IntegerProperty())
    sketch = StringProperty()
    reader = StringProperty()
    """The reader that was asked for its claims; absent if none were read."""
    ingested_at = DateTimeNeo4jFormatProperty(required=True)
    salt = StringProperty()
    erased = BooleanProperty()

    sections = RelationshipTo("Section", "CONTAINS")
    passages = RelationshipTo("Passage", "CONTAINS")


class Section(Node):
    caption = "title"

    title = StringProperty(required=True)
    level = IntegerProperty(required=True)
    start = IntegerProperty(required=True)
    end = IntegerProperty(required=True)

    parent = RelationshipTo("Section", "CHILD_OF")


class Passage(Node):
    __optional_labels__ = ("CurrentPassage",)
    caption = "text"

    start = IntegerProperty(required=True)
    end = IntegerProperty(required=True)
    text = StringProperty(required=True)
    context = StringProperty()
    page = IntegerProperty()
    section = StringProperty()
    embedding = ArrayProperty(FloatProperty())
    reader = StringProperty()
    """The reader that really read it."""


class Evidence(Node):
    __optional_labels__ = ("Sealed",)
    caption = "quote"
    sealed = ("start", "end", "page")
    sealed_links = ("QUOTES",)
    erasable = ("quote", "section")

    start = IntegerProperty(required=True)
    end = IntegerProperty(required=True)
    quote = StringProperty()
    page = IntegerProperty()
    section = StringProperty()
    salt = StringProperty()
    erased = BooleanProperty()

    version = RelationshipTo("DocumentVersion", "QUOTES")


class Claim(Node):
    __optional_labels__ = ("CurrentClaim",)
    caption = "summary"

    summary = StringProperty()
    sign = StringProperty()
    stance = StringProperty(required=True)
    modality = StringProperty(required=True)
    confidence = FloatProperty(required=True)
    reader = StringProperty(required=True)
    cause_start = IntegerProperty(required=True)
    cause_end = IntegerProperty(required=True)
    cause_text = StringProperty()
    cause_variable = StringProperty()
    cause_movement = StringProperty()
    effect_start = IntegerProperty(required=True)
    effect_end = IntegerProperty(required=True)
    effect_text = StringProperty()
    effect_variable = StringProperty()
    effect_movement = StringProperty()
    size = StringProperty()
    delay = StringProperty()
    condition = StringProperty()
    population = StringProperty()
    place = StringProperty()

    evidence = RelationshipTo("Evidence", "STATED_IN")
    passage = RelationshipTo("Passage", "READ_FROM")
    cause = RelationshipTo("becausal.graph.nodes.variables.Variable", "CAUSE")
    effect = RelationshipTo("becausal.graph.nodes.variables.Variable", "EFFECT")
