"""Which rows of a grid are its title, its header, its data, and the remarks around them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from becausal.ingest.decoding.dates import written_date
from becausal.ingest.tables.grid import Grid, Row, bare_key, column_key
from becausal.ingest.tables.numbers import is_missing, written_number

_SEARCHED = 50
_SAMPLED = 200
_TOTAL = re.compile(r"(?:grand |sub-?)?(?:totals?|totale|totaal|sum|summe|gesamt|average|mean):?", re.I)
_UNIT = re.compile(r"[(\[].{0,20}[)\]]|\D{1,10}")


@dataclass
class Layout:
    header: Row | None
    body: list[Row]
    above: list[Row] = field(default_factory=list)
    aside: list[Row] = field(default_factory=list)
    """Units, totals, comments and footnotes, which stand among the data but are not data."""


def layout_of(grid: Grid, wanted: Sequence[str] = ()) -> Layout:
    index = header_naming(grid, wanted)
    index = _likeliest_header(grid.rows) if index is None else index
    if index is None:
        return Layout(None, grid.rows)
    header = grid.rows[index]
    body = [row for row in grid.rows[index + 1 :] if row.cells != header.cells]
    aside = _not_data(header, body)
    return Layout(
        header,
        [row for row in body if row.number not in aside],
        grid.rows[:index],
        [row for row in body if row.number in aside],
    )


def header_naming(grid: Grid, wanted: Sequence[str]) -> int | None:
    """The first row that holds every wanted name. A title that happens to be one of them does not count."""
    keys = {column_key(name) for name in wanted}
    naming = [
        index
        for index, row in enumerate(grid.rows[:_SEARCHED] if keys else ())
        if keys <= {key(cell) for cell in row.filled for key in (column_key, bare_key)}
    ]
    return next(
        (index for index in naming if len(grid.rows[index].filled) > 1), naming[0] if naming else None
    )


def _likeliest_header(rows: list[Row]) -> int | None:
    """The first row of names that is as wide as the data, or else the widest above the data."""
    widths = Counter(len(row.filled) for row in rows[:_SAMPLED])
    usual = max(widths, key=lambda width: (widths[width] * min(width, 3), width), default=0)
    candidates = []
    for index, row in enumerate(rows[:_SEARCHED]):
        if _is_preamble(rows, index, usual):
            continue
        if not _holds_names(row, rows[index + 1 : index + 6]):
            break
        if len(row.filled) >= usual - (not row.cells[0] and all(row.cells[1:])):
            return index + _groups_columns(rows[index : index + 3])
        candidates.append(index)
    return max(candidates, key=lambda index: len(rows[index].filled), default=None)


def _groups_columns(rows: list[Row]) -> bool:
    """The first of two rows of names above figures, where the second is not a row of units."""
    if len(rows) < 3 or len(rows[1].filled) < max(2, len(rows[0].filled)):
        return False
    numeric = [at for at, cell in enumerate(rows[2].cells) if written_number(cell)]
    are_names = not any(_is_value(cell) or is_missing(cell) for cell in rows[1].filled)
    has_only_values = all(map(_is_value, rows[2].filled))
    repeats = len(set(rows[0].filled)) < len(rows[0].filled)
    return are_names and bool(numeric) and (has_only_values or repeats) and not _is_units(rows[1], numeric)


def _is_preamble(rows: list[Row], index: int, usual: int) -> bool:
    filled = rows[index].filled
    if len(filled) <= usual / 2 or (filled[0].endswith(":") and len(filled) <= 2):
        return True
    if len(filled) < usual and (filled[0].startswith("#") or not _holds_names(rows[index], [])):
        return True
    # A few short rows, then an empty one, then names: those rows were a title or the export's settings.
    for before, after, third in zip(
        rows[index : index + 6], rows[index + 1 :][:6], rows[index + 2 :][:6], strict=False
    ):
        if len(before.filled) > 2:
            break
        if after.number > before.number + 1:
            has_values = any(map(_is_value, third.filled))
            return has_values and len(after.filled) >= usual and not any(map(_is_value, after.filled))
    return False


def _holds_names(row: Row, below: list[Row]) -> bool:
    """Names are words, or the dates of a wide table."""
    values = [cell for cell in row.filled if _is_value(cell)]
    if len(values) <= (len(row.filled) - 1) // 3:
        return True
    periods = len(values) > 1 and len(set(values)) == len(values) and all(map(written_date, values))
    return periods and not (below and all(written_date(other.at(len(row.cells) - 1)) for other in below))


def _is_value(cell: str) -> bool:
    number = written_number(cell)
    return (number is not None and not number.unit.isalpha()) or written_date(cell) is not None


def _not_data(header: Row, body: list[Row]) -> set[int]:
    if len(header.filled) < 2:
        return set()
    numeric = [at for at in range(len(header.cells)) if _is_numeric(at, body[1:_SAMPLED])]
    aside = {row.number for row in body if row.cells[0][:1] == "#" and _is_comment(row, header)}
    if len(body) > 1 and numeric and (_is_units(body[0], numeric) or all(map(is_missing, body[0].cells))):
        aside.add(body[0].number)
    end = _end_of_data(header, body)
    aside.update(row.number for row in body[end:])
    if end > 1 and _is_total(body[end - 1], body[: end - 1]):
        aside.add(body[end - 1].number)
    return aside


def _is_numeric(column: int, rows: list[Row]) -> bool:
    cells = [cell for row in rows if not is_missing(cell := row.at(column))]
    return bool(cells) and sum(written_number(cell) is not None for cell in cells) >= 0.8 * len(cells)


def _is_comment(row: Row, header: Row) -> bool:
    return len(row.filled) == 1 or (row.cells[0].startswith("# ") and len(row.cells) != len(header.cells))


def _is_units(row: Row, numeric: list[int]) -> bool:
    units = [cell for at in numeric if not is_missing(cell := row.at(at))]
    others = [cell for at, cell in enumerate(row.cells) if at not in numeric and not is_missing(cell)]
    return (
        bool(units)
        and all(_UNIT.fullmatch(cell) and not _is_value(cell) and cell[0] not in "#=" for cell in units)
        and all(cell[0] in "([" or re.match(r"(?i)units?$|yyyy|dd.mm|mm.dd", cell) for cell in others)
    )


def _end_of_data(header: Row, body: list[Row]) -> int:
    """Footnotes are lone cells at the end: after an empty row, or labelled as notes."""
    start = len(body)
    while (
        start > 1
        and len(body[start - 1].filled) == 1
        and body[start - 1].at(header.cells.index(header.filled[0]))
    ):
        start -= 1
    for index in range(start, len(body)):
        text = body[index].filled[0]
        is_apart = body[index].number > body[index - 1].number + 1 and " " in text and not _is_value(text)
        if is_apart or re.match(r"(?i)(?:source|notes?)\s*:|\*|\(\d+ rows?", text):
            return index
    return len(body)


def _is_total(row: Row, above: list[Row]) -> bool:
    label, *rest = row.filled
    column = row.cells.index(label)
    is_a_category = any(other.at(column) == label for other in above)
    sums = [cell for cell in rest if not is_missing(cell)]
    return bool(_TOTAL.fullmatch(label)) and not is_a_category and all(map(written_number, sums))
