"""What a format's reader finds in a file, before its title, date and section tree are settled."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from becausal.schema.documents import DateOrigin, Page, ReadOptions
from becausal.schema.limits import Limits

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    options: ReadOptions
    limits: Limits
    depth: int = 0
    """How many messages it is attached within."""


@dataclass(frozen=True, slots=True)
class Heading:
    """A smaller `level` is further out. Only their order matters: the tree is numbered afresh."""

    title: str
    level: int
    start: int


@dataclass
class Draft:
    text: str = ""
    title: str = ""
    headings: list[Heading] = field(default_factory=list)
    pages: list[Page] = field(default_factory=list)
    dates: dict[DateOrigin, str] = field(default_factory=dict)
    """Dates as they are written, by where they were found."""
    unread_pages: list[int] = field(default_factory=list)
    is_summary: bool = False
    warnings: list[str] = field(default_factory=list)


class Composer:
    """Writes the text of a format that has none of its own, and notes where headings and pages fall."""

    def __init__(self) -> None:
        self.length = 0
        self._parts: list[str] = []
        self._headings: list[Heading] = []
        self._pages: list[Page] = []
        self._page_start: int | None = None

    def write(self, text: str, after: str = "\n\n") -> int:
        """Add text, parted from what came before by `after`, and say where it starts."""
        if not text:
            return self.length
        gap = after if self.length else ""
        start = self.length + len(gap)
        self._parts += (gap, text)
        self.length = start + len(text)
        if self._page_start is None:
            self._page_start = start
        return start

    def heading(self, title: str, level: int) -> None:
        if title := one_line(title):
            self._headings.append(Heading(title, level, self.write(title)))

    def lines(self, lines: Iterable[str]) -> None:
        self.write("\n".join(line for line in lines if line))

    def include(self, draft: Draft, below: int) -> None:
        """Add another document, with its headings under level `below`."""
        start = self.write(draft.text.rstrip())
        self._headings += [Heading(h.title, h.level + below, h.start + start) for h in draft.headings]

    def start_page(self) -> None:
        self._page_start = None

    def end_page(self, label: str | None = None) -> None:
        start = self.length if self._page_start is None else self._page_start
        self._pages.append(Page(number=len(self._pages) + 1, start=start, end=self.length, label=label))
        self.start_page()

    def draft(self) -> Draft:
        return Draft(text="".join(self._parts), headings=self._headings, pages=self._pages)


def raised(text: str) -> str:
    """A superscript stays one, or a footnote's mark would make 10 read as 101."""
    return text.translate(_SUPERSCRIPTS)


def one_line(text: str) -> str:
    return " ".join(text.split())
