"""A table's columns, read as text, numbers or dates. Every error names the cell and what settles it."""

import copy
import datetime as dt
import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeVar

from becausal.ingest.decoding.dates import WrittenDate, order_shown_by, written_date
from becausal.ingest.decoding.faults import excerpt
from becausal.ingest.tables.grid import Grid, bare_key, column_key, column_letter
from becausal.ingest.tables.layout import Layout
from becausal.ingest.tables.moments import cell_date, order_by_rhythm, why_ambiguous
from becausal.ingest.tables.numbers import WrittenNumber, is_currency, is_missing, written_number
from becausal.schema.documents import DateOrder, ReadOptions
from becausal.schema.errors import InvalidInput

T = TypeVar("T")
_TRUTH = {
    **dict.fromkeys(("true", "yes", "y", "t", "1", "x", "wahr", "ja", "vrai", "oui"), True),
    **dict.fromkeys(("false", "no", "n", "f", "0", "falsch", "nein", "faux", "non"), False),
}
_DOTTED = re.compile(r"\d\d?\. ?\d\d?\.")
_CLUE_ROWS = 500


class Table:
    """Columns are asked for by name, in any case and spacing. An empty cell reads as "" or None."""

    def __init__(self, name: str, grid: Grid, layout: Layout, options: ReadOptions) -> None:
        self.name = f"{name}, sheet {excerpt(grid.sheet)}" if grid.sheet else name
        self.options = options
        self._rows, self._delimiter = layout.body, grid.delimiter
        self._header = layout.header.cells if layout.header else []
        self._names = {
            at: " ".join(title.split()) or f"column {column_letter(at)}"
            for at, title in enumerate(self._header)
            if title or any(row.at(at) for row in self._rows)
        }
        self._places: dict[tuple[int, str], list[int]] = {}
        for at, title in self._names.items():
            for closeness, key in enumerate((title, column_key(title), bare_key(title))):
                self._places.setdefault((closeness, key), []).append(at)
        self.columns = tuple(self._names.values())
        self.notes = tuple(
            f"{self.name}, row {row.number} ({excerpt(' '.join(row.filled))}) is not data and was left out"
            for row in layout.aside
        )

    def __len__(self) -> int:
        return len(self._rows)

    def find(self, *names: str) -> str | None:
        """The first of these columns that the table has, as its header spells it."""
        return next((self._names[places[0]] for name in names if (places := self._matching(name))), None)

    def require(self, column: str) -> str:
        return self._names[self._place(column)]

    def cell(self, column: str, index: int) -> str:
        """Where the user will find a value: `sales.csv, cell B7`."""
        return f"{self.name}, cell {column_letter(self._place(column))}{self._rows[index].number}"

    def split_by(self, column: str) -> dict[str, "Table"]:
        """A table for each value of the column. Cells keep their addresses."""
        parts: dict[str, Table] = {}
        for value, row in zip(self.texts(column), self._rows, strict=True):
            if value not in parts:
                parts[value] = copy.copy(self)
                parts[value]._rows = []
            parts[value]._rows.append(row)
        return parts

    def texts(self, column: str) -> list[str]:
        return [str(cell) for cell in self._cells(column)]

    def records(self) -> list[dict[str, str]]:
        places = {column: self._place(column) for column in self.columns}
        return [{column: str(row.at(at)) for column, at in places.items()} for row in self._rows]

    def is_numeric(self, column: str) -> bool:
        """Most of it is numbers. `numbers` refuses a cell that is not, so a typo never drops a column."""
        return self._mostly(column, written_number)

    def is_dated(self, column: str) -> bool:
        """Most of it is dates. Bare numbers, such as years, do not count, though `dates` reads them."""
        return self._mostly(column, lambda cell: None if cell.isdigit() else written_date(cell))

    def booleans(self, column: str) -> list[bool | None]:
        return self._parsed(
            column, lambda cell: _TRUTH.get(cell.lower()), "is neither true nor false; write one"
        )

    def numbers(self, column: str) -> list[float | None]:
        """As they are shown: 12% is 12, and `unit` says so."""
        return self.quantities(column)[0]

    def quantities(self, column: str) -> tuple[list[float | None], str | None]:
        """`numbers` and `unit`, in one reading."""
        written = self._written_numbers(column)
        unit = self._unit_of(column, written)
        mark = self._decimal_mark(column, written)
        return [number and number.under(mark) for number in written], unit

    def unit(self, column: str) -> str | None:
        return self._unit_of(column, self._written_numbers(column))

    def dates(self, column: str) -> list[dt.date | None]:
        """The day as it is written, whatever the time zone. A month, a quarter or a year is its first day."""
        return [moment and moment.date() for moment in self._local_moments(column)]

    def moments(self, column: str) -> list[dt.datetime | None]:
        """In UTC, which a time without a zone is taken to be in."""
        return [moment and moment.astimezone(dt.UTC) for moment in self._local_moments(column)]

    def _matching(self, name: str) -> list[int]:
        keys = enumerate((name, column_key(name), column_key(name)))
        return next((self._places[key] for key in keys if key in self._places), [])

    def _place(self, column: str) -> int:
        places = self._matching(column)
        if not places:
            known = ", ".join(map(excerpt, self.columns[:20])) + (", …" if len(self.columns) > 20 else "")
            raise InvalidInput(f"{self.name} has no column {excerpt(column)}; its columns are {known}")
        if len(places) > 1:
            letters = " and ".join(map(column_letter, places[:2]))
            raise InvalidInput(f"{self.name}: columns {letters} are both named {excerpt(column)}; rename one")
        return places[0]

    def _cells(self, column: str) -> list[str]:
        at = self._place(column)
        return [row.at(at) for row in self._rows]

    def _fault(self, column: str, index: int, cause: str) -> InvalidInput:
        value = self._rows[index].at(self._place(column))
        return InvalidInput(f"{self.cell(column, index)}: {excerpt(value)} {cause}")

    def _mostly(self, column: str, parse: Callable[[str], object]) -> bool:
        cells = [cell for cell in self._cells(column) if not is_missing(cell)][:_CLUE_ROWS]
        return sum(parse(cell) is not None for cell in cells) > len(cells) / 2

    def _parsed(self, column: str, parse: Callable[[str], T | None], complaint: str) -> list[T | None]:
        values: list[T | None] = []
        for index, cell in enumerate(self._cells(column)):
            values.append(None if is_missing(cell) else parse(cell))
            if values[-1] is None and not is_missing(cell):
                uncalculated = "is a formula with no value; open the file in a spreadsheet and save it"
                raise self._fault(column, index, uncalculated if cell[0] == "=" else complaint)
        return values

    def _clues(self, parse: Callable[[str], T | None]) -> list[T]:
        """What the other columns of the same kind hold, since one person saved them all."""
        columns = (
            [cell for row in self._rows[:_CLUE_ROWS] if not is_missing(cell := row.at(at))]
            for at in self._names
        )
        parsed = ([parse(cell) for cell in cells] for cells in columns)
        return [value for values in parsed if None not in values for value in values if value is not None]

    def _written_numbers(self, column: str) -> list[WrittenNumber | None]:
        return self._parsed(column, written_number, "is not a number; correct it, or empty the cell")

    def _unit_of(self, column: str, written: Sequence[WrittenNumber | None]) -> str | None:
        unit = next((number.unit for number in written if number and number.unit), "")
        for index, number in enumerate(written if unit else ()):
            # A bare 900 under $1,200 is dollars. A bare 0.12 under 15%, or 900 under 1.2k, is anyone's guess.
            if (
                number
                and number.unit != unit
                and (number.unit or not (is_currency(unit) or number.with_point == 0))
            ):
                raise self._fault(
                    column, index, f"is not in {excerpt(unit)} like others; use one unit in a column"
                )
        return unit or None

    def _decimal_mark(self, column: str, written: Sequence[WrittenNumber | None]) -> str:
        shown = {n.mark_shown: index for index, n in reversed(list(enumerate(written))) if n and n.mark_shown}
        if len(shown) > 1:
            first, second = sorted(shown.values())
            other = self.cell(column, first).rpartition(" ")[2]
            raise self._fault(
                column, second, f"has another decimal mark than {other}; use one mark in a column"
            )
        doubtful = next(((index, n) for index, n in enumerate(written) if n and n.is_ambiguous), None)
        if shown or doubtful is None:
            return next(iter(shown), ".")
        index, number = doubtful
        if mark := self.options.decimal or self._mark_elsewhere(number):
            return mark
        readings = f"{number.with_point:g} with --decimal . or {number.with_comma:g} with --decimal ,"
        raise self._fault(column, index, f"is ambiguous: it is {readings} so give one of these flags")

    def _mark_elsewhere(self, number: WrittenNumber) -> str | None:
        if marks := {clue.mark_shown for clue in self._clues(written_number)} - {None}:
            return marks.pop() if len(marks) == 1 else None
        # Where the comma is the decimal mark, spreadsheets part their cells with semicolons.
        parted_by_commas = (
            self._delimiter == "," and len(self._header) > 1 and number.unit not in ("€", "EUR")
        )
        return "." if parted_by_commas or number.unit in ("$", "£") else None

    def _local_moments(self, column: str) -> list[dt.datetime | None]:
        written = self._parsed(column, cache(cell_date), "is not a date; write it as YYYY-MM-DD")
        doubtful = next(
            ((index, date) for index, date in enumerate(written) if date and date.is_ambiguous), None
        )
        order = self._date_order(column, written, doubtful is not None)
        if doubtful and order is None:
            index, date = doubtful
            raise InvalidInput(
                f"{self.cell(column, index)}: {why_ambiguous(self._cells(column)[index], date)}"
            )
        return [date.under(order) if date else None for date in written]

    def _date_order(
        self, column: str, written: Sequence[WrittenDate | None], needed: bool
    ) -> DateOrder | None:
        order = self.options.date_order
        for index, date in enumerate(written):
            if date and date.order_shown:
                if order not in (None, date.order_shown):
                    source = "--date-order says" if self.options.date_order else "the dates above it do"
                    raise self._fault(
                        column, index, f"does not follow the order {order}, as {source}; correct one"
                    )
                order = date.order_shown
        if order or not needed:
            return order
        dates = [date for date in written if date]
        dotted = all(_DOTTED.match(cell) for cell in self._cells(column) if not is_missing(cell))
        clue = order_shown_by(self._clues(written_date)) or order_by_rhythm(dates)
        return clue or (DateOrder.DAY_FIRST if dotted else None)
