"""A PDF's headings: from its bookmarks, or else from its fonts and numbering."""

import re
from collections.abc import Iterator

from becausal.ingest.decoding.dates import written_date
from becausal.ingest.readers.draft import Heading
from becausal.ingest.readers.numbering import (
    division_depth,
    is_in_capitals,
    level_by_wording,
    numbering_depth,
)
from becausal.ingest.readers.pdf.layout import Block, Bookmark, Style, body_style, trailing_figures

Rank = tuple[int, float, int, bool, bool]
_LONGEST = 200
_BELOW_BOOKMARKS = 100
_PAGES_A_BOOKMARK = 4
_CONTENTS_LINE = re.compile(r"\.{4}|(?:\. ){4}")


def headings_of(pages: list[list[Block]], bookmarks: list[Bookmark]) -> list[Heading]:
    marked = list(_bookmarked(pages, bookmarks))
    is_nested = len({heading.level for heading in marked}) > 1
    if len(marked) > 1 and len(marked) * (_PAGES_A_BOOKMARK if is_nested else 1) >= len(pages):
        return marked
    # A few bookmarks, such as one for each paper in a bundle, are only the top of the tree.
    marked = marked if len(marked) > 1 else []
    taken = {heading.start for heading in marked}
    return sorted(marked + [h for h in _set_apart(pages) if h.start not in taken], key=lambda h: h.start)


def cover_title(pages: list[list[Block]]) -> str:
    """The one piece of text that the first page sets larger than all else."""
    size = body_style(line for page in pages[:5] for block in page for line in block.lines)[0]
    blocks = sorted(next((page for page in pages if page), []), key=lambda block: -block.lines[0].size)
    if not blocks or blocks[0].lines[0].size < 1.15 * size or len(blocks[0].text) > _LONGEST:
        return ""
    is_alone = len(blocks) == 1 or blocks[1].lines[0].size < blocks[0].lines[0].size
    return blocks[0].text if is_alone and blocks[0].start < 200 else ""


def _bookmarked(pages: list[list[Block]], bookmarks: list[Bookmark]) -> Iterator[Heading]:
    reached: dict[int, int] = {}
    for bookmark in bookmarks:
        blocks = pages[bookmark.page]
        if not blocks or not bookmark.title.strip():
            continue
        # The search starts from the last bookmark on this page, since two may share a title.
        last = reached.get(bookmark.page, 0)
        order = [*range(last, len(blocks)), *range(last)]
        title = _letters(bookmark.title)
        found = next((at for at in order if _opens_with(blocks[at].text, title)), last)
        reached[bookmark.page] = found
        yield Heading(bookmark.title, bookmark.level + 1, blocks[found].start)


def _opens_with(text: str, title: str) -> bool:
    opening = _letters(text[: 2 * len(title) + 40])
    return bool(title) and (0 <= opening.find(title) <= 12 or (len(opening) > 8 and opening in title))


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text).casefold()


def _set_apart(pages: list[list[Block]]) -> list[Heading]:
    body = body_style(line for page in pages for block in page for line in block.lines)
    found = [pair for page in pages if page for pair in _on_page(page, body)]
    levels = {rank: level for level, rank in enumerate(sorted({rank for _, rank in found}), _BELOW_BOOKMARKS)}
    return [Heading(block.text, levels[rank], block.start) for block, rank in found]


def _on_page(blocks: list[Block], body: Style) -> Iterator[tuple[Block, Rank]]:
    left = min(block.lines[0].left for block in blocks)
    right = max(line.right for block in blocks for line in block.lines)
    for index, block in enumerate(blocks):
        first = block.lines[0]
        is_centred = first.left > left + 30 and abs((first.left - left) - (right - first.right)) < 0.1 * (
            right - left
        )
        heads_a_column = (
            first.left > left + 0.2 * (right - left) and not is_centred and _precedes_rows(blocks, index)
        )
        if _looks_like_heading(block, body) and not heads_a_column and not _is_inside_table(blocks, index):
            division = division_depth(block.text)
            depth = numbering_depth(block.text) or (1 if division else 9)
            outer = division if division in (1, 2) else 3
            yield block, (outer, -first.size, depth, not is_centred, not is_in_capitals(block.text))


def _looks_like_heading(block: Block, body: Style) -> bool:
    text, first = block.text, block.lines[0]
    if block.is_row or len(text) > _LONGEST or len(block.lines) > 4 or not _reads_as_heading(text):
        return False
    if first.size >= 1.15 * body[0]:
        return text[-1] != "." or len(text) < 80
    if all(line.bold for line in block.lines) and not body[1] and first.size >= 0.85 * body[0]:
        return text[-1] not in ".:" or bool(division_depth(text) or numbering_depth(text))
    return len(block.lines) == 1 and first.size >= body[0] and level_by_wording(text) is not None


def _reads_as_heading(text: str) -> bool:
    return (
        text[0].isalnum()
        and not text[0].islower()
        and text[-1] not in ",;"
        and sum(map(str.isalpha, text)) >= max(3, 0.4 * len(text))
        and trailing_figures(text) < 2
        and not _CONTENTS_LINE.search(text)
        and not written_date(text)
    )


def _precedes_rows(blocks: list[Block], index: int) -> bool:
    following = blocks[index + 1 : index + 3]
    return not any(len(block.text) > 100 and not block.is_row for block in following)


def _is_inside_table(blocks: list[Block], index: int) -> bool:
    """A label such as "Current assets" between rows belongs to the table, whose own heading must hold."""
    if index + 1 == len(blocks):
        return False
    line = blocks[index].lines[0]
    above = [block for block in blocks[max(0, index - 2) : index] if block.is_row or len(block.text) < 60]
    is_close = bool(above) and line.baseline - blocks[index - 1].lines[-1].baseline < 2.8 * line.size
    rows_follow = any(block.is_row for block in blocks[index + 1 : index + 4]) and _precedes_rows(
        blocks, index
    )
    return is_close and any(block.is_row for block in above) and rows_follow
