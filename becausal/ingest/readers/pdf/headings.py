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
_TABLE_TITLE = -1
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
        # Bookmarks often leave out the number that the page shows, and that people ask by.
        shown = blocks[found].text
        is_fuller = numbering_depth(shown) and len(shown) <= _LONGEST and _letters(shown).endswith(title)
        yield Heading(shown if is_fuller else bookmark.title, bookmark.level + 1, blocks[found].start)


def _opens_with(text: str, title: str) -> bool:
    opening = _letters(text[: 2 * len(title) + 40])
    return bool(title) and (0 <= opening.find(title) <= 12 or (len(opening) > 8 and opening in title))


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text).casefold()


def _set_apart(pages: list[list[Block]]) -> Iterator[Heading]:
    body = body_style(line for page in pages for block in page for line in block.lines)
    still_open: list[Rank] = []
    for page in filter(None, pages):
        table_depth = None
        for block, titles_table in _on_page(page, body):
            rank = _rank(block, titles_table)
            while still_open and still_open[-1] >= rank:
                still_open.pop()
            table_depth = len(still_open) if titles_table else table_depth
            yield Heading(block.text, _BELOW_BOOKMARKS + len(still_open), block.start)
            still_open.append(rank)
        # A table's title closes the headings of its size before it, but holds none on later pages.
        if (
            table_depth is not None
            and len(still_open) > table_depth
            and still_open[table_depth][2] == _TABLE_TITLE
        ):
            del still_open[table_depth:]


def _rank(block: Block, titles_table: bool) -> Rank:
    """The lower, the further out: named divisions, then by size, numbering, centring and capitals."""
    first, division = block.lines[0], division_depth(block.text)
    if division in (1, 2):
        return division, 0, 0, False, False
    depth = numbering_depth(block.text) or (1 if division else None)
    if titles_table and depth is None:
        return 3, -first.size - 1, _TABLE_TITLE, False, False
    return 3, -first.size, depth or 9, not first.is_centred, not is_in_capitals(block.text)


def _on_page(blocks: list[Block], body: Style) -> Iterator[tuple[Block, bool]]:
    """Each heading, and whether it is the title of a table that has the page to itself."""
    left = min(block.lines[0].left for block in blocks)
    right = max(line.right for block in blocks for line in block.lines)
    titled = _titles_a_table(blocks, body) and blocks[0].lines[0].left < (left + right) / 2
    if titled:
        yield blocks[0], True
    for index in range(titled, len(blocks)):
        first = blocks[index].lines[0]
        is_offset = first.left > left + 0.2 * (right - left)
        is_in_table_head = titled and index < 6 and not any(block.is_row for block in blocks[1:index])
        heads_a_column = (is_in_table_head or (is_offset and not first.is_centred)) and _precedes_rows(
            blocks, index
        )
        if (
            _looks_like_heading(blocks[index], body)
            and not heads_a_column
            and not _is_inside_table(blocks, index)
        ):
            yield blocks[index], False


def _titles_a_table(blocks: list[Block], body: Style) -> bool:
    first, text = blocks[0].lines[0], blocks[0].text
    if not (_reads_as_heading(text) and len(text) <= _LONGEST and text[-1] not in ".:" and len(blocks) > 4):
        return False
    # A title may share its line with the company's name, where column heads lie close above their rows.
    is_clear = blocks[1].lines[0].baseline - first.baseline > 2.5 * first.size and len(text.split()) > 4
    stands_out = (first.bold or first.is_centred or first.size > body[0]) and first.size >= 0.85 * body[0]
    is_tabular = sum(block.is_row for block in blocks[1:]) > len(blocks) / 3 and _precedes_rows(blocks, 0)
    return stands_out and is_tabular and (is_clear or not blocks[0].is_row)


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
    line = blocks[index].lines[0]
    above, below = blocks[max(0, index - 2) : index], blocks[index + 1 : index + 4]
    if (
        not any(block.is_row for block in above)
        or line.baseline - above[-1].lines[-1].baseline > 3 * line.size
    ):
        return False
    return any(block.is_row for block in below) and (below[0].is_row or len(below[0].text) < 60)
