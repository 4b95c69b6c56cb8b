"""PowerPoint decks: a slide is a page and a section, with its tables, charts and speaker's notes."""

import io
from collections.abc import Iterator
from typing import Any

import pptx
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.shapes.group import GroupShape

from becausal.ingest.decoding.faults import over_limit
from becausal.ingest.readers.draft import Composer, Draft, File, Heading, one_line, raised
from becausal.ingest.readers.front_matter import read_top
from becausal.ingest.readers.office.package import Package
from becausal.ingest.readers.rows import row_text, table_lines

_MARGINAL = (PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.HEADER, PP_PLACEHOLDER.DATE, PP_PLACEHOLDER.SLIDE_NUMBER)
_SAME_ROW = 200_000
"""About half a centimetre, in PowerPoint's units."""


def read_slides(file: File) -> Draft:
    package = Package.checked(file)
    listing = package.main_part()
    order = [slide.get("id") for slide in listing.iterfind("{*}sldIdLst/{*}sldId")]
    if len(order) > file.limits.pages:
        raise over_limit(f"its length, {len(order):,} slides,", file.limits, "pages")
    composer, pictures = Composer(), []
    for number, slide in enumerate(pptx.Presentation(io.BytesIO(file.data)).slides, 1):
        before = composer.length
        _write_slide(composer, slide, package)
        composer.end_page(f"slide {number}")
        if composer.length == before and slide.element.find(".//{*}pic") is not None:
            pictures.append(number)
    draft = composer.draft()
    draft.title = next((heading.title for heading in draft.headings if heading.start == 0), "")
    read_top(draft)
    _add_sections(draft, listing, order)
    draft.unread_pages = pictures
    if pictures:
        listed = ", ".join(map(str, pictures))
        draft.warnings.append(f"not read, being only pictures: slide {listed}; save the deck as PDF for OCR")
    package.describe(draft)
    return draft


def _add_sections(draft: Draft, listing: Any, order: list[str]) -> None:
    """The deck's own sections go above the slides, and a slide with no title ends the one before it."""
    starts = {
        slide: page.start for slide, page in zip(order, draft.pages, strict=True) if page.end > page.start
    }
    titled = {heading.start for heading in draft.headings}
    draft.headings += [
        Heading(f"Slide {page.number}", 2, page.start)
        for page in draft.pages
        if page.end > page.start and page.start not in titled
    ]
    for section in listing.iter("{*}section"):
        members = [starts[slide.get("id")] for slide in section.iter("{*}sldId") if slide.get("id") in starts]
        if members:
            draft.headings.insert(0, Heading(section.get("name", ""), 1, members[0]))


def _write_slide(composer: Composer, slide: Any, package: Package) -> None:
    for text in slide.element.xpath(".//a:r[a:rPr/@baseline > 0]/a:t"):
        text.text = raised(text.text or "")
    title = slide.shapes.title
    if title is not None and title.has_text_frame:
        composer.heading(title.text_frame.text, 2)
    for shape in _in_reading_order(slide.shapes):
        if shape != title and not (shape.is_placeholder and shape.placeholder_format.type in _MARGINAL):
            for text in _texts(shape, package):
                composer.write(text)
    if slide.has_notes_slide and (notes := slide.notes_slide.notes_text_frame) is not None:
        for index, text in enumerate(_paragraphs(notes)):
            composer.write(text if index else f"Notes: {text}")


def _in_reading_order(shapes: Any) -> Iterator[Any]:
    for shape in sorted(shapes, key=lambda shape: ((shape.top or 0) // _SAME_ROW, shape.left or 0)):
        yield from _in_reading_order(shape.shapes) if isinstance(shape, GroupShape) else [shape]


def _texts(shape: Any, package: Package) -> list[str]:
    if shape.has_text_frame:
        return _paragraphs(shape.text_frame)
    if getattr(shape, "has_table", False):
        return ["\n".join(table_lines([[cell.text for cell in row.cells] for row in shape.table.rows]))]
    if getattr(shape, "has_chart", False):
        return ["\n".join(_chart_lines(package.part(shape.chart_part.partname.lstrip("/"))))]
    return _diagram_texts(shape, package)


def _paragraphs(frame: Any) -> list[str]:
    return [text for paragraph in frame.paragraphs if (text := one_line(paragraph.text))]


def _chart_lines(chart: Any) -> Iterator[str]:
    """Read from the XML, which is alike for every kind of chart; the library knows only some kinds."""
    if title := one_line("".join(run.text or "" for run in chart.iterfind("{*}chart/{*}title//{*}t"))):
        yield f"Chart: {title}"
    for series in chart.iter("{*}ser"):
        names, values = (
            {p.get("idx"): p.findtext("{*}v", "") for p in series.iterfind(f"{{*}}{axis}//{{*}}pt")}
            for axis in ("cat", "val")
        )
        if values:
            labels = ["Series", *(one_line(names.get(index, "")) for index in values)]
            yield row_text(labels, [series.findtext("{*}tx//{*}v", "").strip(), *values.values()])


def _diagram_texts(shape: Any, package: Package) -> list[str]:
    """SmartArt keeps its words in a part of their own."""
    links = [
        value for ids in shape.element.iter("{*}relIds") for key, value in ids.items() if key.endswith("}dm")
    ]
    parts = [package.part(shape.part.related_part(link).partname.lstrip("/")) for link in links]
    return [one_line("".join(p.itertext())) for part in parts for p in part.iter("{*}p")]
