"""Every call into PDFium. It is not thread-safe, so each is made under one lock, a page at a time."""

import math
import re
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from becausal.ingest.decoding.faults import Unreadable
from becausal.ingest.decoding.text import storable
from becausal.ingest.readers.pdf.glyphs import Glyphs
from becausal.ingest.readers.pdf.layout import Bookmark, PageLayout

PDFIUM_LOCK = threading.RLock()
_STAMP = 120
"""So few characters over a picture are a stamp or a page number, not the page's text."""
_UNMAPPED = re.compile("[\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
_MOST_BOOKMARKS = 20_000
_MOST_PIXELS = 6_000_000
_DOTS_PER_POINT = 200 / 72


@contextmanager
def opened(data: bytes) -> Iterator["PdfSource"]:
    with PDFIUM_LOCK:
        try:
            document = pypdfium2.PdfDocument(data)
        except pypdfium2.PdfiumError as error:
            if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
                raise Unreadable("it is encrypted; save a copy without the password") from None
            raise Unreadable("the PDF is damaged or cut short; download or export it again") from None
    try:
        yield PdfSource(document)
    finally:
        with PDFIUM_LOCK:
            document.close()


class PdfSource:
    def __init__(self, document: Any) -> None:
        self._document = document
        with PDFIUM_LOCK:
            self.page_count = len(document)

    def metadata(self, key: str) -> str:
        with PDFIUM_LOCK:
            try:
                return str(self._document.get_metadata_value(key))
            except UnicodeError:
                return ""

    def bookmarks(self) -> list[Bookmark]:
        with PDFIUM_LOCK:
            try:
                entries = [
                    (entry, entry.get_dest()) for entry in islice(self._document.get_toc(), _MOST_BOOKMARKS)
                ]
                found = [(e.get_title(), e.level, target.get_index()) for e, target in entries if target]
            except (UnicodeError, pypdfium2.PdfiumError):
                return []
        return [Bookmark(*entry) for entry in found if entry[2] in range(self.page_count)]

    def layout(self, index: int) -> PageLayout:
        try:
            with PDFIUM_LOCK, closing(self._document[index]) as page, closing(page.get_textpage()) as text:
                layout = Glyphs(text).layout(page.get_bbox())
                layout.label = storable(self._document.get_page_label(index)) or None
                _mark_if_unread(layout, page)
                return layout
        except (UnicodeError, pypdfium2.PdfiumError):
            return PageLayout(is_unread=True, is_drawable=False)

    def picture(self, index: int) -> tuple[Any, float]:
        """The page as an array of pixels, and how many of them make a point."""
        with PDFIUM_LOCK, closing(self._document[index]) as page:
            scale = min(_DOTS_PER_POINT, math.sqrt(_MOST_PIXELS / max(1.0, math.prod(page.get_size()))))
            with closing(page.render(scale=scale)) as bitmap:
                return bitmap.to_numpy().copy(), scale


def _mark_if_unread(layout: PageLayout, page: Any) -> None:
    text = "".join(line.text for line in layout.lines)
    if len(_UNMAPPED.findall(text)) > 0.3 * len(text):
        layout.lines, layout.is_unread = [], True
    elif len(text) < _STAMP:
        layout.is_unread = _is_picture(page, share=0.5 if text else 0.1)


def _is_picture(page: Any, share: float) -> bool:
    """Images cover that share of it, or its letters were turned into outlines."""
    area, shapes = 0.0, 0
    for item in islice(page.get_objects(), 2000):
        shapes += item.type == pdfium.FPDF_PAGEOBJ_PATH
        if item.type == pdfium.FPDF_PAGEOBJ_IMAGE:
            left, bottom, right, top = item.get_bounds()
            area += (right - left) * (top - bottom)
    return shapes > 500 or area > share * math.prod(page.get_size())
