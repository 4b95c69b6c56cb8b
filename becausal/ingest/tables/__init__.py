"""The one reader of tables: CSV, TSV and Excel, as people save them."""

from collections.abc import Sequence

from becausal.ingest.decoding.faults import Unreadable, damage_explained, over_limit, require_fair_size
from becausal.ingest.decoding.signatures import binary_format, is_web_page
from becausal.ingest.decoding.text import decode_text
from becausal.ingest.tables.delimited import delimited_grid
from becausal.ingest.tables.grid import Grid
from becausal.ingest.tables.layout import Layout, header_naming, layout_of
from becausal.ingest.tables.moments import parse_moment
from becausal.ingest.tables.table import Table
from becausal.ingest.tables.workbook import workbook_grids
from becausal.schema.documents import ReadOptions
from becausal.schema.errors import InvalidInput
from becausal.schema.limits import Limits

__all__ = ["Table", "grids_of", "parse_moment", "read_table"]


def read_table(
    name: str, data: bytes, options: ReadOptions, limits: Limits, columns: Sequence[str] = ()
) -> Table:
    """The table in a file. It must have `columns`, which also pick its header row and its sheet."""
    try:
        with damage_explained():
            grid = _chosen(grids_of(data, options, limits), columns)
            layout = layout_of(grid, columns)
            _require_regular(grid, layout, limits)
    except Unreadable as fault:
        raise InvalidInput(f"{name}: {fault}") from fault
    table = Table(name, grid, layout, options)
    for column in columns:
        table.require(column)
    return table


def grids_of(data: bytes, options: ReadOptions, limits: Limits) -> list[Grid]:
    require_fair_size(data, limits)
    kind = binary_format(data)
    if kind == "xlsx":
        return workbook_grids(data, limits)
    if kind or is_web_page(data):
        raise Unreadable(f"it is not a table but {(kind or 'html').upper()}; give a CSV or XLSX file")
    return [delimited_grid(decode_text(data, options.encoding), limits)]


def _chosen(grids: list[Grid], columns: Sequence[str]) -> Grid:
    """The first sheet with the wanted columns; or else the first that is more than a note."""
    grids = sorted((grid for grid in grids if grid.rows), key=lambda grid: grid.is_hidden)
    if not grids:
        raise Unreadable("it holds no rows; export it again")
    naming = [grid for grid in grids if header_naming(grid, columns) is not None]
    tabular = [grid for grid in grids if sum(len(row.filled) > 1 for row in grid.rows[:50]) > 1]
    return (naming or tabular or grids)[0]


def _require_regular(grid: Grid, layout: Layout, limits: Limits) -> None:
    if layout.header is None:
        raise Unreadable("no header row was found; put the columns' names in the first row")
    if not layout.body:
        raise Unreadable("it has a header but no rows; export it again")
    width = len(layout.header.cells)
    if width * len(layout.body) > limits.cells:
        raise over_limit("its number of cells", limits, "cells")
    # A cell beyond the header means that a value was split, and its neighbours are in the wrong columns.
    for row in layout.body if grid.delimiter else ():
        if any(row.cells[width:]):
            raise Unreadable(
                f"row {row.number} has {len(row.cells)} cells and the header {width}; "
                f"put quotes around a value that holds {grid.delimiter!r}"
            )
