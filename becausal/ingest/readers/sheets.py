"""CSV files and workbooks as documents: a sheet is a section, and a row is a page."""

from becausal.ingest.decoding.dates import date_within
from becausal.ingest.decoding.faults import MEGABYTE, excerpt, over_limit
from becausal.ingest.decoding.signatures import binary_format
from becausal.ingest.readers.draft import Composer, Draft, File
from becausal.ingest.readers.front_matter import labelled_fields
from becausal.ingest.readers.office.package import Package
from becausal.ingest.readers.rows import labels_of, row_text
from becausal.ingest.tables import grids_of
from becausal.ingest.tables.grid import Grid
from becausal.ingest.tables.layout import Layout, layout_of
from becausal.schema.documents import DateOrigin
from becausal.schema.limits import Limits

_SETTINGS = {"exported", "generated", "created", "date", "source", "filter", "filters", "user"}


def read_sheets(file: File) -> Draft:
    grids = [grid for grid in grids_of(file.data, file.options, file.limits) if grid.rows]
    shown = [(grid, layout_of(grid)) for grid in grids if not grid.is_hidden]
    composer = Composer()
    for grid, layout in shown:
        composer.heading(grid.sheet or "", 1)
        _write_rows(composer, grid, layout, file.limits)
    draft = composer.draft()
    draft.warnings = [f"the hidden sheet {excerpt(g.sheet or '')} was not read" for g in grids if g.is_hidden]
    above = [" ".join(row.filled) for _, layout in shown[:1] for row in layout.above]
    first = shown[0][1].above[0] if above else None
    if first and first.filled == first.cells[:1] and not labelled_fields(above[:1]).keys() & _SETTINGS:
        draft.title = above[0].lstrip("# ")
    if dated := next((line for line in above if date_within(line)), None):
        draft.dates[DateOrigin.HEADING] = dated
    if binary_format(file.data):
        Package.trusted(file.data).describe(draft)
    return draft


def _write_rows(composer: Composer, grid: Grid, layout: Layout, limits: Limits) -> None:
    labels = labels_of(layout.header)
    composer.lines(row_text((), row.cells) for row in layout.above)
    remarks = {row.number for row in layout.aside if len(row.filled) == 1}
    for row in sorted(layout.body + layout.aside):
        composer.start_page()
        composer.write(row_text(() if row.number in remarks else labels, row.cells))
        composer.end_page(f"{grid.sheet}, row {row.number}" if grid.sheet else f"row {row.number}")
        # Every row repeats the header, so the text can far outgrow the file.
        if composer.length > limits.unpacked_mb * MEGABYTE:
            raise over_limit("the size of its text", limits, "unpacked_mb")
    if layout.header and not layout.body and grid.sheet:
        composer.write(row_text((), layout.header.cells))
