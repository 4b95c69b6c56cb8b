"""Lines, with their place and font, from PDFium's characters. Only a few characters a line are measured."""

import ctypes
import math
import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import Any

import pypdfium2.raw as pdfium

from becausal.ingest.readers.pdf.layout import Line, PageLayout

# PDFium marks a hyphen at a line's end with U+FFFE or U+0002, and then puts no line break after it.
_LINE = re.compile("[^\\s\ufffe\x02][^\r\n\ufffe\x02]*[\ufffe\x02]?")
_BOLD = re.compile(rb"bold|black|heavy|demi|-medi\b|cmbx|[-.,]b[di]?$", re.I)
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_RESPELT = {
    **dict.fromkeys((0xFFFE, 0x02), "-"),
    **dict.fromkeys((0x200B, 0xFEFF), ""),
    **dict.fromkeys((0xF0B7, 0xF0A7, 0xF0D8, 0xF0FC), "•"),
    **dict(zip(range(0xFB00, 0xFB05), ("ff", "fi", "fl", "ffi", "ffl"), strict=True)),
}
_NEEDS_RESPELLING = re.compile(f"[{''.join(map(chr, _RESPELT))}]")
_RULE = re.compile(r"[-_=]{4,}")
_COLUMN_GAP = 2.0
_MARKER = re.compile(r"\S{1,7}(?: \S{1,5}[.:])?\s")


class Glyphs:
    """One page's characters. The caller holds PDFium's lock for as long as it uses them."""

    def __init__(self, text_page: Any) -> None:
        self._page = text_page.raw
        self._text: str = text_page.get_text_range(errors="replace")
        # PDFium counts in UTF-16, where these take two places.
        self._astral = [match.start() for match in _ASTRAL.finditer(self._text)]
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._box, self._matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
        self._font = ctypes.create_string_buffer(128)
        self._along = (1, 0)

    def layout(self, box: tuple[float, float, float, float]) -> PageLayout:
        spans = [(m.start(), m.start() + len(m[0].rstrip())) for m in _LINE.finditer(self._text)]
        if not spans:
            return PageLayout()
        self._along = self._direction(max(spans, key=lambda span: span[1] - span[0])[0])
        (left, right), (top, bottom) = map(
            sorted, zip(self._turned(*box[:2]), self._turned(*box[2:]), strict=True)
        )
        lines = [
            self._line(start, end, top) for start, end in spans if not _RULE.fullmatch(self._text, start, end)
        ]
        layout = PageLayout([line for line in lines if line.text], bottom - top)
        layout.mark_centred(left, right)
        return layout

    def _line(self, start: int, end: int, top: float) -> Line:
        text = self._text[start:end]
        # The first character may be a bullet or a drop capital, and the last a footnote's mark.
        inner = next((at for at in range((start + end) // 2, end) if self._text[at].isalnum()), start)
        middle = self._index(inner)
        pdfium.FPDFText_GetCharOrigin(self._page, middle, self._x, self._y)
        baseline = self._turned(self._x.value, self._y.value)[1] - top
        size = self._size(middle)
        left, right = self._edges(start)[0], self._edges(end - 1)[1]
        bold = (
            self._is_bold(middle)
            and self._is_bold(self._index(end - 1))
            and self._is_bold(self._index(start))
        )
        respelt = text.translate(_RESPELT) if _NEEDS_RESPELLING.search(text) else text
        words = " ".join(respelt.split())
        line = Line(words[:-1].replace("\xad", "") + words[-1:], left, right, baseline, size, bold)
        if right - left > 0.52 * size * len(words) or text[-1] in "0123456789)%":
            line.has_columns = any(gap > _COLUMN_GAP * size for gap in self._last_gaps(start, end))
        return line

    def _last_gaps(self, start: int, end: int) -> Iterator[float]:
        """The spaces between the last words, leaving out the one after a bullet or a heading's number."""
        marker = _MARKER.match(self._text, start, end)
        skipped = marker.end() if marker and not marker[0].strip().isalpha() else start
        for space in list(re.finditer(r"(?<=\S)\s+", self._text[skipped:end]))[:-9:-1]:
            yield self._edges(skipped + space.end())[0] - self._edges(skipped + space.start() - 1)[1]

    def _index(self, position: int) -> int:
        position += bisect_left(self._astral, position)
        return int(pdfium.FPDFText_GetCharIndexFromTextIndex(self._page, position))

    def _edges(self, position: int) -> tuple[float, float]:
        box = self._box
        pdfium.FPDFText_GetLooseCharBox(self._page, self._index(position), box)
        one, other = self._turned(box.left, box.top)[0], self._turned(box.right, box.bottom)[0]
        return (one, other) if one < other else (other, one)

    def _size(self, index: int) -> float:
        pdfium.FPDFText_GetMatrix(self._page, index, self._matrix)
        size = abs(pdfium.FPDFText_GetFontSize(self._page, index)) * math.hypot(
            self._matrix.c, self._matrix.d
        )
        return max(1.0, round(float(size) * 2) / 2) if math.isfinite(size) else 1.0

    def _is_bold(self, index: int) -> bool:
        self._font.value = b""
        pdfium.FPDFText_GetFontInfo(self._page, index, self._font, len(self._font), None)
        return _BOLD.search(self._font.value) is not None

    def _direction(self, position: int) -> tuple[int, int]:
        pdfium.FPDFText_GetMatrix(self._page, self._index(position), self._matrix)
        across, up = self._matrix.a, self._matrix.b
        return (1 if across >= 0 else -1, 0) if abs(across) >= abs(up) else (0, 1 if up > 0 else -1)

    def _turned(self, x: float, y: float) -> tuple[float, float]:
        """From the page's axes to the reader's: along the line, and down the page."""
        across, up = self._along
        return across * x + up * y, up * x - across * y
