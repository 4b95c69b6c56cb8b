"""A quote is a slice of one version of a document."""

import datetime as dt

from becausal.schema.base import Value, stable_id


class Evidence(Value):
    source: str
    document: str
    version: str
    """The SHA-256 of the text of the document's version."""
    version_id: str
    start: int
    end: int
    quote: str
    """Empty once the document has been erased."""
    page: int | None = None
    section: str | None = None
    title: str | None = None
    date: dt.date | None = None

    @property
    def id(self) -> str:
        return evidence_id(self.version_id, self.start, self.end)

    def part(self, start: int, end: int) -> "Evidence":
        """The offsets are within the quote."""
        place = {"start": self.start + start, "end": self.start + end, "quote": self.quote[start:end]}
        return self.model_copy(update=place)


def evidence_id(version_id: str, start: int, end: int) -> str:
    return stable_id("evidence", version_id, start, end)
