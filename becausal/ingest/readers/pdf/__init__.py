"""PDF: pages of placed letters become paragraphs, rows and headings."""

import re
from itertools import groupby

from becausal.ingest.decoding.faults import Unreadable, over_limit
from becausal.ingest.readers.draft import Composer, Draft, File
from becausal.ingest.readers.front_matter import read_top
from becausal.ingest.readers.metadata import meaningful_title
from becausal.ingest.readers.pdf import ocr
from becausal.ingest.readers.pdf.headings import cover_title, headings_of
from becausal.ingest.readers.pdf.hyphens import Spelling
from becausal.ingest.readers.pdf.layout import Block, PageLayout
from becausal.ingest.readers.pdf.margins import strip_margins
from becausal.ingest.readers.pdf.paragraphs import blocks_of, runs_on
from becausal.ingest.readers.pdf.source import PdfSource, opened
from becausal.ingest.readers.pdf.streams import require_fair_streams
from becausal.schema.documents import DateOrigin


def read_pdf(file: File) -> Draft:
    require_fair_streams(file.data, file.limits)
    with opened(file.data) as source:
        if source.page_count > file.limits.pages:
            raise over_limit(f"its length, {source.page_count:,} pages,", file.limits, "pages")
        layouts = [source.layout(index) for index in range(source.page_count)]
        recognised = _recognise_scans(source, layouts)
        bookmarks, title, created = (
            source.bookmarks(),
            source.metadata("Title"),
            source.metadata("CreationDate"),
        )
    strip_margins(layouts)
    spelling = Spelling([line.text for layout in layouts for line in layout.lines])
    pages = [blocks_of(layout, spelling) for layout in layouts]
    draft = _composed(pages, layouts, spelling)
    draft.headings = headings_of(pages, bookmarks)
    draft.title = meaningful_title(title) or cover_title(pages)
    if day := re.match(r"(?:D:)?(\d{8})", created):
        draft.dates[DateOrigin.METADATA] = day[1]
    read_top(draft)
    _name_scans(draft, layouts, recognised)
    return draft


def _recognise_scans(source: PdfSource, layouts: list[PageLayout]) -> list[int]:
    """Replace each unread page that OCR can read, and say which they were."""
    recognised = []
    for index, layout in enumerate(layouts):
        if layout.is_unread and layout.is_drawable and ocr.is_installed():
            read = ocr.recognise(*source.picture(index))
            if read.letters > 1.2 * layout.letters:
                read.label, layouts[index] = layout.label, read
                recognised.append(index + 1)
            else:
                layout.is_unread = not layout.lines
    return recognised


def _composed(pages: list[list[Block]], layouts: list[PageLayout], spelling: Spelling) -> Draft:
    composer, last = Composer(), None
    for index, blocks in enumerate(pages):
        if blocks and index + 1 < len(pages) and pages[index + 1]:
            _finish_word(blocks[-1], pages[index + 1][0], spelling)
        for block in blocks:
            block.start = composer.write(block.text, _gap(last, block, opens_page=block is blocks[0]))
            last = block
        label = layouts[index].label
        composer.end_page(label if label != str(index + 1) else None)
    return composer.draft()


def _finish_word(last: Block, first: Block, spelling: Spelling) -> None:
    """A word that is broken across two pages goes whole to the first."""
    word, _, rest = first.text.partition(" ")
    if last.text.endswith(("-", "\xad")) and rest and word[0].islower():
        last.text, first.text = spelling.join(last.text, first.text) + word, rest


def _gap(last: Block | None, block: Block, opens_page: bool) -> str:
    if last is None:
        return ""
    if opens_page:
        return " " if runs_on(last.text, block.text) and not (last.is_row or block.is_row) else "\n\n"
    step = (block.lines[0].baseline - last.lines[-1].baseline) / block.lines[0].size
    in_table = (last.is_row or block.is_row) and all(b.is_row or len(b.text) < 80 for b in (last, block))
    return "\n" if in_table and step < 2.8 else "\n\n"


def _name_scans(draft: Draft, layouts: list[PageLayout], recognised: list[int]) -> None:
    draft.unread_pages = [number for number, layout in enumerate(layouts, 1) if layout.is_unread]
    remedy = "OCR found no text there, so supply a clearer copy" if ocr.is_installed() else ocr.REMEDY
    if draft.unread_pages and not any(layout.lines for layout in layouts if not layout.is_unread):
        raise Unreadable(f"it is a scan, with no text to read; {remedy}")
    if draft.unread_pages:
        draft.warnings.append(f"not read, being scanned or damaged: {_listed(draft.unread_pages)}; {remedy}")
    if recognised:
        draft.warnings.append(
            f"read by OCR: {_listed(recognised)}; check quotes from there against the original"
        )


def _listed(numbers: list[int]) -> str:
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda at: at[1] - at[0])]
    spans = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"page{'s' if len(numbers) > 1 else ''} {spans}"
