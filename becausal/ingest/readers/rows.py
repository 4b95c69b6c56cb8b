"""A table's row as text that can be found and quoted without the rest of the table."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from becausal.ingest.readers.draft import one_line
from becausal.ingest.tables.grid import Grid, Row
from becausal.ingest.tables.layout import layout_of

_LONGEST_LABEL = 60
_LONGEST_QUESTION = 300
"""A survey heads its columns with whole questions."""


def row_text(labels: Sequence[str], cells: Sequence[str]) -> str:
    """`Region: North; Units: 120; Note: Price rises cut demand.`"""
    pairs = zip_longest(labels[: len(cells)], cells, fillvalue="")
    parts = [f"{label}: {one_line(cell)}" if label else one_line(cell) for label, cell in pairs if cell]
    return "".join(part + (" " if part[-1] in ".!?;" else "; ") for part in parts[:-1]) + "".join(parts[-1:])


def labels_of(header: Row | None) -> list[str]:
    return [one_line(cell).rstrip(":")[:_LONGEST_QUESTION] for cell in (header.cells if header else ())]


def table_lines(table: Sequence[Sequence[str]]) -> Iterator[str]:
    """A table within a document, a line a row."""
    rows = [Row(number, [one_line(cell) for cell in cells]) for number, cells in enumerate(table)]
    rows = [row for row in rows if row.filled]
    layout = layout_of(Grid(rows))
    header = layout.header
    has_labels = (
        header is not None and len(header.filled) > 1 and max(map(len, header.cells)) <= _LONGEST_LABEL
    )
    # Two columns are as often names and values, down the page, as they are a table with a header.
    if header is None or not has_labels or not layout.body or max(len(row.filled) for row in rows) < 3:
        yield from (_unlabelled(row) for row in rows)
        return
    yield from (_unlabelled(row) for row in layout.above)
    labels = labels_of(header)
    for row in sorted(layout.body + layout.aside):
        yield row_text(labels, row.cells) if len(row.filled) > 1 else row.filled[0]


def _unlabelled(row: Row) -> str:
    cells = row.filled
    if len(cells) == 2 and len(cells[0]) <= _LONGEST_LABEL:
        return f"{cells[0].rstrip(':')}: {cells[1]}"
    return row_text((), cells)
