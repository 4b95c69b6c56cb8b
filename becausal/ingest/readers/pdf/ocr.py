"""Scanned pages, read by RapidOCR when the `ocr` extra is installed. Its wheel holds its models."""

import functools
import importlib
import importlib.util
import statistics
import threading
from itertools import accumulate
from typing import Any

from becausal.ingest.readers.pdf.layout import Line, PageLayout

REMEDY = "install becausal[ocr] and ingest it again"
_LOCK = threading.Lock()
_LETTER_SHARE = 0.8


def is_installed() -> bool:
    return importlib.util.find_spec("rapidocr") is not None


def recognise(picture: Any, scale: float) -> PageLayout:
    with _LOCK:
        result = _engine()(picture)
    if not result.txts:
        return PageLayout(is_unread=True)
    lines = [
        _line(text, box / scale) for text, box in zip(result.txts, result.boxes, strict=True) if text.strip()
    ]
    usual = statistics.median(line.size for line in lines)
    for line in lines:
        # A box's height varies with the letters in it, so only a large difference means another font.
        line.size = float(round(usual if line.size < 1.4 * usual else line.size))
    layout = PageLayout(by_columns(lines, len(picture[0]) / scale / 2), len(picture) / scale)
    layout.mark_centred(0, len(picture[0]) / scale)
    return layout


def by_columns(lines: list[Line], middle: float) -> list[Line]:
    """OCR reads straight across the page. Two columns of prose are put one after the other."""
    prose = [line for line in lines if len(line.text) > 25]
    left, right = sum(line.right < middle for line in prose), sum(line.left > middle for line in prose)
    if min(left, right) < max(3, len(prose) / 4):
        return lines
    # A line across both columns, such as a title, starts a new band of them.
    bands = accumulate(line.left < middle < line.right for line in lines)
    places = [(band, line.left > middle) for band, line in zip(bands, lines, strict=True)]
    return [line for _, line in sorted(zip(places, lines, strict=True), key=lambda pair: pair[0])]


@functools.cache
def _engine() -> Any:
    # The classifier that looks for upside-down lines turns some upright ones over.
    settings = {"Global.log_level": "error", "Global.use_cls": False}
    return importlib.import_module("rapidocr").RapidOCR(params=settings)


def _line(text: str, corners: Any) -> Line:
    (left, top), (right, bottom) = corners.min(axis=0), corners.max(axis=0)
    size = max(1.0, float(corners[3][1] - corners[0][1]) * _LETTER_SHARE)
    return Line(" ".join(text.split()), float(left), float(right), float(top + bottom) / 2, size)
