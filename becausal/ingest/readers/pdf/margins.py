"""Running headers, footers and page numbers: lines at a page's edge that nearby pages repeat."""

import re
from collections import defaultdict
from collections.abc import Iterator

from becausal.ingest.readers.pdf.layout import Line, PageLayout, body_style

_DEEPEST = 4
_NEARBY = 2
_OUTER_SHARE = 0.07
_MARGIN_SHARE = 0.14
_NUMBER = re.compile(r"(?<![\d,.])\d{1,4}(?![\d,.]?\d)")
_PAGE_NUMBER = re.compile(
    r"(?:page |p\. ?|[a-z]-)?[-– ]*(\d{1,4}|[ivx]{1,6})[-– ]*(?:(?:of|/) ?\d{1,4})?", re.I
)

Key = tuple[bool, str, int | None]


def strip_margins(pages: list[PageLayout]) -> None:
    margins = _Margins(pages)
    doomed = [margins.running_lines(index) for index in range(len(pages))]
    # Pages that are all alike, such as copies of a form, are text and not one long header.
    if sum(map(len, doomed)) < sum(len(page.lines) for page in pages):
        for page, lines in zip(pages, doomed, strict=True):
            page.lines = [line for line in page.lines if id(line) not in lines]


class _Margins:
    def __init__(self, pages: list[PageLayout]) -> None:
        self._pages = pages
        self._body_size = body_style(line for page in pages for line in page.lines)[0]
        self._enough = 2 if len(pages) <= 4 else 3
        self._seen: dict[Key, set[int]] = defaultdict(set)
        for index in range(len(pages)):
            for at_top in (True, False):
                for line in self._from_edge(index, at_top)[:_DEEPEST]:
                    for key in _keys(line, index, at_top):
                        self._seen[key].add(index)

    def running_lines(self, index: int) -> set[int]:
        return {id(line) for at_top in (True, False) for line in self._at_edge(index, at_top)}

    def _from_edge(self, index: int, at_top: bool) -> list[Line]:
        return sorted(self._pages[index].lines, key=lambda line: line.baseline, reverse=not at_top)

    def _at_edge(self, index: int, at_top: bool) -> list[Line]:
        """The outermost lines that all recur, as far as the last one that stands clear of the body."""
        lines, count = self._from_edge(index, at_top), 0
        for depth, line in enumerate(lines[:_DEEPEST]):
            if not self._recurs(line, index, at_top):
                break
            gap = abs(lines[depth + 1].baseline - line.baseline) if depth + 1 < len(lines) else 0
            if gap > 1.7 * line.size or self._is_outside(line, index) or _PAGE_NUMBER.fullmatch(line.text):
                count = depth + 1
        return lines[:count]

    def _is_outside(self, line: Line, index: int) -> bool:
        return self._is_within(_OUTER_SHARE, line, index) and line.text[-1] != "."

    def _is_within(self, share: float, line: Line, index: int) -> bool:
        height = self._pages[index].height
        return min(line.baseline, height - line.baseline) < share * height

    def _recurs(self, line: Line, index: int, at_top: bool) -> bool:
        keys = list(_keys(line, index, at_top))
        if number := _PAGE_NUMBER.fullmatch(line.text):
            is_own = number[1] in (str(index + 1), self._pages[index].label)
            is_spelt_out = number[1].islower() or len(line.text) > len(number[1]) + 1
            return is_own or is_spelt_out or any(len(self._seen[key]) > 1 for key in keys[1:])
        # Printed web pages put footers wherever the text ends; there, only a page number gives one away.
        keys = keys if self._is_within(_MARGIN_SHARE, line, index) else keys[1:]
        return any(self._runs(key, line, index) for key in keys)

    def _runs(self, key: Key, line: Line, index: int) -> bool:
        pages, (at_top, _, offset) = self._seen[key], key
        before, after = (
            any(index + way * step in pages for step in range(1, _NEARBY + 1)) for way in (-1, 1)
        )
        stands_out = line.size > 1.15 * self._body_size or (line.bold and not self._is_outside(line, index))
        # A title that later pages repeat is a title once; "Step 1" and "Step 2" in large type always are.
        is_heading = at_top and stands_out and (offset is not None or not before)
        # Nearer the body, a subheading may open two neighbouring pages by chance, so only nearby pages count.
        if offset is None and not self._is_outside(line, index):
            pages = pages.intersection(range(index - 2 * _NEARBY, index + 2 * _NEARBY + 1))
        return len(pages) >= self._enough and (before or after) and not is_heading


def _keys(line: Line, index: int, at_top: bool) -> Iterator[Key]:
    """A line matches its twins, and lines that differ only by a number that rises with the page."""
    text = line.text.casefold()
    yield at_top, text, None
    for number in list(_NUMBER.finditer(text))[:6]:
        yield at_top, f"{text[: number.start()]}#{text[number.end() :]}", int(number[0]) - index
