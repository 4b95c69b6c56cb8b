"""Files made in memory, and short ways to read them."""

import io
import zipfile

from PIL import Image, ImageDraw, ImageFont
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from becausal.ingest.readers import read_file
from becausal.schema.documents import ParsedDocument, ReadFailure, ReadOptions
from becausal.schema.limits import Limits


def results(name, data, limits=None, **options):
    data = data.encode() if isinstance(data, str) else data
    return list(read_file(name, data, ReadOptions(**options), limits or Limits()))


def read(name, data, **options):
    (document,) = results(name, data, **options)
    assert isinstance(document, ParsedDocument), document
    return document


def refusal(name, data, **options):
    (failure,) = results(name, data, **options)
    assert isinstance(failure, ReadFailure), failure
    assert failure.name == name
    assert failure.error.startswith(f"{name}: ")
    assert "\n" not in failure.error
    return failure.error


def outline(document):
    return [(section.level, section.title) for section in document.sections]


def page_texts(document):
    return [document.text[page.start : page.end] for page in document.pages]


def section_text(document, title):
    return next(document.text[s.start : s.end].strip() for s in document.sections if s.title == title)


def saved(book):
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def repacked(data, changes):
    """An Office file with parts replaced. A change is the new bytes, or a function of the old."""
    source, buffer = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    parts = {name: source.read(name) for name in source.namelist()}
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, change in (parts | changes).items():
            archive.writestr(name, change(parts[name]) if callable(change) else change)
    return buffer.getvalue()


class Pdf:
    """Sets lines down a letter-sized page, as a word processor would."""

    def __init__(self, **settings):
        self._buffer = io.BytesIO()
        self.canvas = Canvas(self._buffer, pagesize=(612, 792), pageCompression=1, **settings)
        self.top = 100

    def at(self, left, top, text, size=10, bold=False):
        self.canvas.setFont("Helvetica-Bold" if bold else "Helvetica", size)
        self.canvas.drawString(left, 792 - top, text)
        return self

    def lines(self, *lines, size=10, bold=False, left=72):
        for line in lines:
            self.at(left, self.top, line, size, bold)
            self.top += 1.2 * size
        self.top += 12
        return self

    def row(self, *cells, bold=False):
        for left, cell in zip((72, 350, 450), cells, strict=False):
            self.at(left, self.top, cell, bold=bold)
        self.top += 13
        return self

    def bookmark(self, title, level=0, key=None):
        self.canvas.bookmarkPage(key or title)
        self.canvas.addOutlineEntry(title, key or title, level)
        return self

    def scan(self, *lines):
        picture = Image.new("L", (1224, 1584), 255)
        for index, line in enumerate(lines):
            ImageDraw.Draw(picture).text((140, 200 + 40 * index), line, 0, ImageFont.load_default(30))
        self.canvas.drawImage(ImageReader(picture), 0, 0, 612, 792)
        return self

    def turn(self):
        self.canvas.showPage()
        self.top = 100
        return self

    def data(self):
        self.canvas.save()
        return self._buffer.getvalue()
