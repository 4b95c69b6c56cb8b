"""Documents, their passages, and the quotes and claims taken from them."""

from neomodel import (
    ArrayProperty,
    BooleanProperty,
    DateTimeNeo4jFormatProperty,
    FloatProperty,
    IntegerProperty,
    RelationshipFrom,
    RelationshipTo,
    StringProperty,
    ZeroOrOne,
)

from becausal.graph.nodes.base import Day, Node


class Source(Node):
    """Where documents come from: a folder, a bucket, a database or an MCP server."""

    caption = "name"
    private = ("location", "query", "endpoint", "secret_env")

    name = StringProperty(required=True)
    """Its name, which is unique."""
    kind = StringProperty()
    """How it is read. Absent from a source whose files are uploaded."""
    location = StringProperty()
    query = StringProperty()
    endpoint = StringProperty()
    secret_env = StringProperty()
    schedule = StringProperty()
    """Its cron schedule, in UTC."""
    next_sync_at = DateTimeNeo4jFormatProperty()
    """When that is next due."""
    claims = BooleanProperty()
    """Whether its documents are read for claims."""
    date_order = StringProperty()
    """Whether its dates give the day or the month first."""
    decimal = StringProperty()
    """Its decimal mark."""
    encoding = StringProperty()
    """The encoding of its text."""

    documents = RelationshipTo("Document", "CONTAINS")
    """Its documents, forgotten ones too."""
    files = RelationshipTo("SourceFile", "HAS_FILE")


class SourceFile(Node):
    """A file of a source. It holds one document, or one for each of its records."""

    caption = "name"
    read_by = None

    name = StringProperty(required=True)
    hashes = ArrayProperty(StringProperty())
    """Of every content that it has had, under which the originals are kept."""
    stamp = StringProperty()
    """Its size and time, or its ETag, when it had `stamped_hash`: a sync need not fetch it again."""
    stamped_hash = StringProperty()
    settled = StringProperty()
    """Stands for the content and options with which it was last read in full, so that it can be skipped."""


class Document(Node):
    """A file, or one record of a file, in all its versions."""

    caption = "name"
    leans_on = ("source",)
    private = ("marked_summary",)

    name = StringProperty(required=True)
    """Its name within its source."""
    state = StringProperty(required=True)
    """Whether it still counts as evidence, or was withdrawn or erased."""
    versions = IntegerProperty(required=True)
    """How many versions it has had."""
    marked_summary = BooleanProperty()
    """A reviewer's word on whether it is a summary, which overrules its own."""
    independent_source = StringProperty()
    """Equal for copies of one text, and absent from a summary of other documents."""

    file = RelationshipTo("SourceFile", "READ_FROM", cardinality=ZeroOrOne)
    history = RelationshipTo("DocumentVersion", "HAS_VERSION")
    """Its versions, the oldest first."""
    copies = RelationshipTo("Document", "COPY_OF")
    """Documents that hold much the same text."""
    source = RelationshipFrom("Source", "CONTAINS", cardinality=ZeroOrOne)
    """Where it came from."""


class DocumentVersion(Node):
    """A document's text as it once stood. Quotes are slices of it."""

    __optional_labels__ = ("CurrentVersion", "Sealed", "Uncompared")
    caption = "title"
    sealed = ("number", "hash", "date", "ingested_at")
    erasable = ("text", "title")
    leans_on = ("document",)
    private = ("text", "fingerprint", "sketch", "page_numbers", "page_starts", "page_ends", "page_labels")

    number = IntegerProperty(required=True)
    """Counts from 1."""
    hash = StringProperty(required=True)
    """The SHA-256 of its text."""
    fingerprint = StringProperty()
    file_hash = StringProperty()
    """The SHA-256 of the file that it was read from."""
    text = StringProperty()
    title = StringProperty()
    """Its title, until it is erased."""
    format = StringProperty(required=True)
    """The kind of file that it was."""
    date = Day()
    """The document's own date, if known."""
    date_origin = StringProperty()
    """Where that date was found."""
    is_summary = BooleanProperty(required=True)
    """Whether it summarises other documents."""
    page_numbers = ArrayProperty(IntegerProperty())
    page_starts = ArrayProperty(IntegerProperty())
    page_ends = ArrayProperty(IntegerProperty())
    page_labels = ArrayProperty(StringProperty())
    unread_pages = ArrayProperty(IntegerProperty())
    """Scanned pages that were not read."""
    sketch = StringProperty()
    reader = StringProperty()
    """The reader that was asked for its claims; absent if none were read."""
    ingested_at = DateTimeNeo4jFormatProperty(required=True)
    """When it was taken in."""
    salt = StringProperty()
    erased = BooleanProperty()
    """True once its words have been erased."""

    sections = RelationshipTo("Section", "CONTAINS")
    """Its outline, in order."""
    passages = RelationshipTo("Passage", "CONTAINS")
    """Its passages, in order."""
    document = RelationshipFrom("Document", "HAS_VERSION", cardinality=ZeroOrOne)
    """The document that it is a version of."""
    quotes = RelationshipFrom("Evidence", "QUOTES")
    """The quotes taken from it, in order."""


class Section(Node):
    """A heading, and the text under it."""

    caption = "title"
    draws_on = ("version",)
    made_at = "version.ingested_at"

    title = StringProperty(required=True)
    """The heading."""
    level = IntegerProperty(required=True)
    """How deep it is in the outline."""
    start = IntegerProperty(required=True)
    """Where it starts in the version's text, in code points."""
    end = IntegerProperty(required=True)
    """Where it ends, exclusive."""

    parent = RelationshipTo("Section", "CHILD_OF", cardinality=ZeroOrOne)
    """The section that it is part of."""
    version = RelationshipFrom("DocumentVersion", "CONTAINS", cardinality=ZeroOrOne)
    """The text that it is part of."""


class Passage(Node):
    """A few paragraphs, as search and the readers of claims see them."""

    __optional_labels__ = ("CurrentPassage",)
    caption = "text"
    draws_on = ("version",)
    made_at = "version.ingested_at"

    start = IntegerProperty(required=True)
    """Where it starts in the version's text, in code points."""
    end = IntegerProperty(required=True)
    """Where it ends, exclusive."""
    text = StringProperty(required=True)
    """Its words."""
    context = StringProperty()
    """The title and headings that it is indexed under."""
    page = IntegerProperty()
    """The page on which it starts, from 1."""
    section = StringProperty()
    """The heading that it stands under."""
    embedding = ArrayProperty(FloatProperty())
    reader = StringProperty()
    """The reader that really read it."""
    version = RelationshipFrom("DocumentVersion", "CONTAINS", cardinality=ZeroOrOne)
    """The text that it is part of."""


class Evidence(Node):
    """An exact slice of one version of a document."""

    __optional_labels__ = ("Sealed",)
    caption = "quote"
    sealed = ("start", "end", "page")
    sealed_links = ("QUOTES",)
    erasable = ("quote", "section")
    leans_on = ("version",)
    made_at = "version.ingested_at"

    start = IntegerProperty(required=True)
    """Where it starts in the version's text, in code points."""
    end = IntegerProperty(required=True)
    """Where it ends, exclusive."""
    quote = StringProperty()
    """The words, until the document is erased."""
    page = IntegerProperty()
    """The page, slide or row, from 1."""
    section = StringProperty()
    """The heading that it stands under."""
    salt = StringProperty()
    erased = BooleanProperty()
    """True once its words have been erased."""

    version = RelationshipTo("DocumentVersion", "QUOTES", cardinality=ZeroOrOne)
    """The version that it is a slice of."""


class Claim(Node):
    """A document's statement that one thing does, or does not, move another."""

    __optional_labels__ = ("CurrentClaim",)
    caption = "summary"
    leans_on = ("evidence",)

    summary = StringProperty()
    """The claim in a line."""
    sign = StringProperty()
    """`+` or `-`, between the two variables."""
    stance = StringProperty(required=True)
    """`asserts` or `denies`."""
    modality = StringProperty(required=True)
    """Whether it is observed, hedged or forecast."""
    confidence = FloatProperty(required=True)
    """The chance that the reader read it rightly."""
    reader = StringProperty(required=True)
    """The engine that read it."""
    cause_start = IntegerProperty(required=True)
    """Where the cause's words start in the document."""
    cause_end = IntegerProperty(required=True)
    """Where it ends, exclusive."""
    cause_text = StringProperty()
    """The document's words for the cause."""
    cause_variable = StringProperty()
    """The neutral name of the cause."""
    cause_movement = StringProperty()
    """Which way the text says that the cause moves."""
    effect_start = IntegerProperty(required=True)
    """Where the effect's words start in the document."""
    effect_end = IntegerProperty(required=True)
    """Where it ends, exclusive."""
    effect_text = StringProperty()
    """The document's words for the effect."""
    effect_variable = StringProperty()
    """The neutral name of the effect."""
    effect_movement = StringProperty()
    """Which way the text says that the effect moves."""
    size = StringProperty()
    """The stated size of the effect."""
    delay = StringProperty()
    """The stated delay."""
    condition = StringProperty()
    """The stated condition."""
    population = StringProperty()
    """Whom it concerns."""
    place = StringProperty()
    """Where it holds."""

    evidence = RelationshipTo("Evidence", "STATED_IN", cardinality=ZeroOrOne)
    """The sentence that states it."""
    passage = RelationshipTo("Passage", "READ_FROM", cardinality=ZeroOrOne)
    """The passage that it was read from."""
    cause = RelationshipTo("becausal.graph.nodes.variables.Variable", "CAUSE", cardinality=ZeroOrOne)
    """The variable that acts."""
    effect = RelationshipTo("becausal.graph.nodes.variables.Variable", "EFFECT", cardinality=ZeroOrOne)
    """The variable that is acted on."""
