"""Text as it lies on a page. Distances are in points, from the top left as the text is read."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

_FIGURE = re.compile(r"[-+−(]*[$€£¥]?\(?\d[\d.,]*\)?[%x]?\)?|[—–-]+%?|n/?[am]", re.I)
_BETWEEN_FIGURES = frozenset({"$", "€", "£", "¥", "%", ")", ")%", "%)"})
Style = tuple[float, bool]


@dataclass(slots=True)
class Line:
    text: str
    left: float
    right: float
    baseline: float
    size: float
    bold: bool = False
    has_columns: bool = False
    """Its words stand too far apart to be one phrase."""
    is_centred: bool = False

    @property
    def style(self) -> Style:
        return self.size, self.bold

    @property
    def is_row(self) -> bool:
        return self.has_columns or trailing_figures(self.text) >= 3


@dataclass
class PageLayout:
    lines: list[Line] = field(default_factory=list)
    height: float = 0.0
    label: str | None = None
    is_unread: bool = False
    is_drawable: bool = True

    def mark_centred(self, left: float, right: float) -> None:
        """Given the page's edges."""
        for line in self.lines:
            before, after = line.left - left, right - line.right
            line.is_centred = before > 0.17 * (right - left) and abs(before - after) < 0.05 * (right - left)

    @property
    def letters(self) -> int:
        return sum(len(line.text) for line in self.lines)


@dataclass(slots=True)
class Block:
    """A paragraph, a heading or one row of a table."""

    lines: list[Line]
    text: str = ""
    start: int = 0

    @property
    def is_row(self) -> bool:
        return self.lines[-1].is_row


@dataclass(frozen=True)
class Bookmark:
    title: str
    level: int
    page: int
    """Counted from 0."""


def trailing_figures(text: str) -> int:
    count = 0
    for word in reversed(text.rsplit(None, 12)):
        if word not in _BETWEEN_FIGURES:
            if not _FIGURE.fullmatch(word) or word[-1] in ",.":
                break
            count += 1
    return count


def body_style(lines: Iterable[Line]) -> Style:
    """The style in which most of the prose is set."""
    weights: Counter[Style] = Counter()
    for line in lines:
        weights[line.style] += len(line.text) // (2 if line.has_columns else 1)
    return weights.most_common(1)[0][0] if weights else (10.0, False)
