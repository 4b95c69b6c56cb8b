"""CSV and its kin: the delimiter is found from the text, whatever the extension says."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from becausal.ingest.decoding.faults import Unreadable
from becausal.ingest.tables.grid import Grid, Row, tidy
from becausal.ingest.tables.tally import Tally
from becausal.schema.limits import Limits

# In order of preference: a comma is the likeliest of them to be part of a value.
_DELIMITERS = "\t;|,"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.I)
_RULE = re.compile(r"[-=_:]{3,}|```\w*")
_SAMPLE_ROWS = 200
_SAMPLE_CHARACTERS = 500_000

# The module's default would refuse a cell that holds a whole document.
csv.field_size_limit(2**31 - 1)


def delimited_grid(text: str, limits: Limits) -> Grid:
    declared = _DECLARED.match(text)
    text = text[declared.end() :] if declared else text
    delimiter = declared[1] if declared else _delimiter_of(text)
    rows: list[Row] = []
    tally = Tally(limits)
    for number, cells in enumerate(_records(text, delimiter), 1):
        tally.count(cells)
        row = Row(number, [tidy(cell) for cell in cells])
        if not all(_RULE.fullmatch(cell) for cell in row.cells if cell):
            rows.append(row)
    return Grid(rows, delimiter=delimiter)


def _delimiter_of(text: str) -> str:
    sample = [line for line in _lines(text[:_SAMPLE_CHARACTERS]) if line.strip()]
    best = max(_DELIMITERS, key=lambda delimiter: _regularity(sample, delimiter))
    return best if _regularity(sample, best) > 0.5 else ","


def _regularity(lines: list[str], delimiter: str) -> float:
    """The share of rows that it splits, plus the share that it splits alike."""
    rows = list(islice(csv.reader(lines, delimiter=delimiter, skipinitialspace=True), _SAMPLE_ROWS))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return (widths.total() + max(widths.values())) / len(rows) if widths else 0.0


def _lines(text: str) -> list[str]:
    return [line + "\n" for line in text.split("\n")]


def _records(text: str, delimiter: str) -> Iterator[list[str]]:
    lines = _lines(text)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    while (first := reader.line_num) < len(lines):
        try:
            yield next(reader)
        except csv.Error:
            # A stray quote within one line is harmless. One left open would swallow the rows below it.
            cells = next(csv.reader([lines[first]], delimiter=delimiter, skipinitialspace=True))
            if reader.line_num > first + 1 or cells[-1].endswith("\n"):
                raise Unreadable(
                    f"a quote opened on line {first + 1} is never closed; close or remove it"
                ) from None
            yield cells
