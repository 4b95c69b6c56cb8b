"""Excel workbooks. A cell becomes the text that its reader saw, without rounding."""

import datetime as dt
import io
import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import openpyxl
from openpyxl.utils import column_index_from_string

from becausal.ingest.decoding.archives import checked_archive
from becausal.ingest.decoding.text import storable
from becausal.ingest.tables.grid import Grid, Row, StoredNumber, tidy
from becausal.ingest.tables.tally import Tally
from becausal.schema.limits import Limits

_LAST_ROW = 1_048_576
# A formula whose result is the empty string has no value either, but is marked as text.
_UNCALCULATED = re.compile(
    rb'<c (?![^>]{0,99}t="str")[^>]{0,99}><f[^>]{0,99}>[^<]*</f>(?:<v ?/>|<v></v>)?</c>'
)
_MERGED = re.compile(rb'<mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
_LITERAL = re.compile(r'"[^"]*"|\\.|\[[^\]]*\]')
_ESCAPED = re.compile(r"_x(00[01][0-9A-Fa-f])_")

# These are about styles and extensions that it would drop on saving, and nothing is saved here.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


def workbook_grids(data: bytes, limits: Limits) -> list[Grid]:
    archive = checked_archive(data, limits)
    tally = Tally(limits)
    with closing(_opened(data, values=True)) as book:
        grids = [_grid(sheet, tally) for sheet in book.worksheets]
        # The streaming reader shows neither merged cells nor formulas, so the sheet's XML is asked.
        parts = [sheet._worksheet_path for sheet in book.worksheets]
    if any(b"</f>" in (xml := archive.read(part)) and _UNCALCULATED.search(xml) for part in parts):
        _show_formulas(grids, data, limits)
    for grid, part in zip(grids, parts, strict=True):
        _fill_merged(grid, archive.read(part))
    return [grid for grid in grids if grid.rows]


def _opened(data: bytes, values: bool) -> Any:
    return openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=values, keep_links=False)


def _grid(sheet: Any, tally: Tally) -> Grid:
    return Grid(list(_rows(sheet, tally)), storable(sheet.title), is_hidden=sheet.sheet_state != "visible")


def _rows(sheet: Any, tally: Tally) -> Iterator[Row]:
    # Many programs state a sheet's size wrongly, which would cut it short or pad it.
    sheet.reset_dimensions()
    for number, cells in enumerate(sheet.iter_rows(), 1):
        if number > _LAST_ROW:
            return
        texts = ["" if cell.value is None else _text(cell) for cell in cells]
        tally.count(texts)
        while texts and not texts[-1]:
            texts.pop()
        if texts:
            yield Row(number, texts)


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        is_percent = "%" in _LITERAL.sub("", cell.number_format or "")
        return StoredNumber(f"{value * 100:.15g}%" if is_percent else _plain(value))
    if isinstance(value, dt.datetime):
        return value.date().isoformat() if value.time() == dt.time() else value.isoformat(" ")
    text = _ESCAPED.sub(lambda match: chr(int(match[1], 16)), str(getattr(value, "text", value)))
    return tidy(storable(text.replace("\r\n", "\n").replace("\r", "\n")))


def _plain(value: float) -> str:
    return str(value) if isinstance(value, int) else f"{value:.15g}"


def _fill_merged(grid: Grid, xml: bytes) -> None:
    """Give a cell that is merged down several rows to each of them."""
    merged: dict[int, dict[int, int]] = {}
    for letters, top, bottom in _MERGED.findall(xml):
        merged.setdefault(int(top), {})[column_index_from_string(letters.decode()) - 1] = int(bottom)
    carried: dict[int, tuple[str, int]] = {}
    for row in grid.rows if merged else ():
        for column in range(len(row.cells)):
            if column in merged.get(row.number, ()):
                carried[column] = row.cells[column], merged[row.number][column]
            elif not row.cells[column] and column in carried and row.number <= carried[column][1]:
                row.cells[column] = carried[column][0]


def _show_formulas(grids: list[Grid], data: bytes, limits: Limits) -> None:
    """A formula that was never calculated must not pass for an empty cell."""
    tally = Tally(limits)
    with closing(_opened(data, values=False)) as book:
        for grid, sheet in zip(grids, book.worksheets, strict=True):
            values = {row.number: row for row in grid.rows}
            grid.rows = [
                Row(number, [values.get(number, Row(0, [])).at(at) or cell for at, cell in enumerate(cells)])
                for number, cells in _rows(sheet, tally)
            ]
