"""A page's lines, gathered into paragraphs and table rows."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import pairwise

from becausal.ingest.readers.numbering import division_depth, level_by_wording, numbering_depth
from becausal.ingest.readers.pdf.hyphens import Spelling
from becausal.ingest.readers.pdf.layout import Block, Line, PageLayout, trailing_figures

_BULLET = re.compile(r"[•●○▪■◦‣·]|[-–*o] |\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})\) [A-Z]|\d{1,2}\. [A-Z]")
_SENTENCE_END = re.compile(r"[.!?:][\"”’)]?$")
_LOWER_START = re.compile(r"\(?[a-zß-öø-ÿ]")
_COLUMN = 40
_DISPLAY_SIZE = 13


def blocks_of(page: PageLayout, spelling: Spelling) -> list[Block]:
    lines = _with_rows_rejoined(page.lines)
    measure = _Measure(lines)
    blocks: list[Block] = []
    for line in lines:
        if blocks and measure.continues(blocks[-1], line):
            blocks[-1].lines.append(line)
        else:
            blocks.append(Block([line]))
    for block in blocks:
        ends = (spelling.join(line.text, following.text) for line, following in pairwise(block.lines))
        block.text = "".join(ends) + block.lines[-1].text
    return blocks


def runs_on(before: str, after: str) -> bool:
    """A sentence is plainly unfinished, whatever the layout says."""
    return (
        not _SENTENCE_END.search(before[-3:]) and bool(_LOWER_START.match(after)) and not _BULLET.match(after)
    )


def _with_rows_rejoined(lines: list[Line]) -> list[Line]:
    """Cells drawn one after another, or figures drawn column by column, go back to their row."""
    joined: list[Line] = []
    at_height: dict[int, int] = {}
    for line in lines:
        height = round(line.baseline)
        is_figures = trailing_figures(line.text) > 0 and not any(map(str.isalpha, line.text))
        index = at_height.get(height, len(joined) - 1) if is_figures else len(joined) - 1
        if joined and _stands_beside(joined[index], line):
            joined[index] = _side_by_side(joined[index], line)
        else:
            at_height[height] = len(joined)
            joined.append(line)
    return joined


def _stands_beside(row: Line, line: Line) -> bool:
    size = max(row.size, line.size)
    return (
        abs(row.baseline - line.baseline) < 0.6 * size
        and line.left > row.right - size
        and len(row.text) < 2000
    )


def _side_by_side(row: Line, line: Line) -> Line:
    is_marker = len(row.text) <= 7 and not row.text.isalpha()
    apart = line.left - row.right > 2 * row.size and not is_marker
    return replace(
        max(row, line, key=lambda part: len(part.text)),
        text=f"{row.text} {line.text}",
        left=row.left,
        right=line.right,
        has_columns=row.has_columns or line.has_columns or apart,
    )


class _Measure:
    """How this page sets its prose: the step from line to line, and where each column ends."""

    def __init__(self, lines: list[Line]) -> None:
        steps = Counter(
            round((below.baseline - above.baseline) / above.size, 1)
            for above, below in pairwise(lines)
            if runs_on(above.text, below.text) and 0 < below.baseline - above.baseline < 2.6 * above.size
        )
        self._step = max(1.2, steps.most_common(1)[0][0]) if steps else 1.3
        self._right: dict[int, float] = defaultdict(float)
        for line in lines:
            column = round(line.left / _COLUMN)
            for near in (column - 1, column, column + 1) if not line.is_row else ():
                self._right[near] = max(self._right[near], line.right)

    def continues(self, block: Block, line: Line) -> bool:
        above = block.lines[-1]
        if above.is_row or _BULLET.match(line.text):
            return False
        step = (line.baseline - above.baseline) / max(above.size, line.size)
        same_size = abs(above.size - line.size) <= 0.1 * line.size
        if runs_on(above.text, line.text) and (same_size or len(block.lines) > 1):
            starts_a_column = step < 0 and line.left > above.left and not line.is_row
            if 0 < step < 1.4 * self._step or starts_a_column:
                return line.text[0] != "(" or not above.bold or line.bold
        if not same_size or not 0 < step < 1.2 * self._step:
            return False
        return self._wraps(block, line)

    def _wraps(self, block: Block, line: Line) -> bool:
        above = block.lines[-1]
        if line.is_row:
            return len(block.lines) == 1 and above.text.endswith((",", " and", " of", " to", "-"))
        both_centred = above.is_centred and line.is_centred
        if not (both_centred or abs(above.left - line.left) < 8 * line.size):
            return False
        if (above.bold and line.bold) or (both_centred and line.size > _DISPLAY_SIZE):
            return not (numbering_depth(line.text) or division_depth(line.text) or line.text[0] == "(")
        if len(above.text) < 70 and (both_centred or all(each.bold for each in block.lines)):
            return False
        is_indented = line.left - above.left > 0.8 * line.size and len(block.lines) > 1
        if _SENTENCE_END.search(above.text[-3:]) and (line.bold or is_indented):
            return False
        is_a_label = len(above.text) <= 25 or (len(above.text) < 60 and level_by_wording(above.text))
        return self._is_full(above, line) and not (is_a_label and len(block.lines) == 1)

    def _is_full(self, above: Line, below: Line) -> bool:
        """The next word would not have fitted, so the line was wrapped and not ended."""
        word = len(below.text.partition(" ")[0]) + 3
        slack = 1 if _SENTENCE_END.search(above.text[-3:]) else 2.5
        return above.right + slack * word * 0.55 * above.size > self._right[round(above.left / _COLUMN)]
