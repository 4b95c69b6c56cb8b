"""Turns the matched columns of a table into a sample, and says what it had to make of them."""

from collections import Counter
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from becausal.ingest.tables import Table
from becausal.ingest.tables.numbers import is_missing
from becausal.reasoning.validation.columns import unit_in
from becausal.reasoning.validation.sample import Kind, Matrix, Measure, Sample
from becausal.reasoning.worldmodel.adjustment import EARLIER
from becausal.schema.errors import InvalidInput
from becausal.schema.worldmodel import VariableType, WorldModel

MOST_ROWS = 50_000
_MOST_LEVELS = 60
_LEAST_DATES = 8
_SECONDS_A_DAY = 86_400


class Measurer:
    def __init__(self, table: Table, taken: Collection[str]) -> None:
        """`taken` are the columns that stand for variables."""
        self._table = table
        self.notes: list[str] = []
        self.date_column = self._sole_date_column(taken)
        days = self._days(self.date_column) if self.date_column else None
        self._is_series = days is not None and len(np.unique(days)) == len(days)
        self._rows = self._chosen_rows(days)
        self._dates = None if days is None else days[self._rows]
        if self.date_column:
            also = "what carries over between rows" if self._is_series else "not for rows being related"
            self.notes.append(
                f"Rows are dated by {self.date_column!r}: tests allow for a trend, "
                f"{'and for' if self._is_series else 'but'} {also}."
            )

    def sample(self, model: WorldModel, columns: Mapping[str, str]) -> Sample:
        types = {variable.name: variable.type for variable in model.variables}
        read = {name: self._measure(column, types[name]) for name, column in columns.items()}
        measures = {name: measure for name, measure in read.items() if measure}
        if self._is_series and any(edge.delayed for edge in model.edges):
            measures |= {name + EARLIER: _a_row_earlier(measure) for name, measure in measures.items()}
        return Sample(measures, self._dates, self._is_series)

    def _sole_date_column(self, taken: Collection[str]) -> str | None:
        """One with gaps, such as the date of cancelling, is no timeline."""
        table, counts = self._table, Counter(self._table.columns)
        dated = (name for name in counts if counts[name] == 1 and name not in taken and table.is_dated(name))
        cells = {column: set(table.texts(column)) for column in dated}
        whole = [
            c for c, seen in cells.items() if len(seen) >= _LEAST_DATES and not any(map(is_missing, seen))
        ]
        if len(whole) > 1:
            self.notes.append(
                "Several columns hold dates, so no trend is allowed for; keep one to have that."
            )
        return whole[0] if len(whole) == 1 else None

    def _days(self, column: str) -> Matrix:
        moments = self._table.moments(column)
        return _as_column([moment.timestamp() / _SECONDS_A_DAY if moment else None for moment in moments])

    def _chosen_rows(self, days: Matrix | None) -> NDArray[np.intp]:
        count = len(self._table)
        if count > MOST_ROWS:
            which = "the latest" if self._is_series else "a random"
            self.notes.append(f"Of its {count:,} rows, {which} {MOST_ROWS:,} were used.")
        if days is not None and self._is_series:
            return np.argsort(days[:, 0])[-MOST_ROWS:]
        return np.sort(np.random.default_rng(0).permutation(count)[:MOST_ROWS])

    def _measure(self, column: str, kind: VariableType) -> Measure | None:
        numbers = None if kind is VariableType.CATEGORICAL else self._numbers(column)
        measure = self._category(column) if numbers is None else self._quantity(column, numbers[self._rows])
        if measure is None:
            return None
        missing = int((~np.isfinite(measure.values[:, 0])).sum())
        if missing == len(self._rows):
            self.notes.append(f"{column!r} is empty, so it was not used.")
            return None
        if missing:
            self.notes.append(f"{column!r} is missing in {missing:,} of the rows; its tests leave those out.")
        if measure.kind is Kind.CONSTANT:
            self.notes.append(f"{column!r} never varies: it counts as held fixed, and cannot be tested.")
        return measure

    def _numbers(self, column: str) -> Matrix | None:
        if self._table.is_numeric(column):
            return _as_column(self._table.numbers(column))
        if self._table.is_dated(column):
            return self._days(column)
        with suppress(InvalidInput):
            return _as_column(self._table.booleans(column))
        return None

    def _quantity(self, column: str, values: Matrix) -> Measure:
        seen = set(np.unique(values[np.isfinite(values)]))
        kind = Kind.CONSTANT if len(seen) < 2 else Kind.YES_OR_NO if seen == {0, 1} else Kind.NUMBER
        written = self._table.unit(column) if self._table.is_numeric(column) else None
        return Measure(values, kind, written or unit_in(column))

    def _category(self, column: str) -> Measure | None:
        texts = self._table.texts(column)
        cells = np.array([texts[row].casefold() for row in self._rows], dtype=object)
        levels = sorted(cell for cell in set(cells) if not is_missing(cell))
        if len(levels) > _MOST_LEVELS:
            self.notes.append(
                f"{column!r} has {len(levels):,} different texts, so it was not used; "
                f"group them into at most {_MOST_LEVELS}."
            )
            return None
        values = np.column_stack([cells == level for level in levels[1:] or [""]]).astype(np.float64)
        values[[is_missing(cell) for cell in cells]] = np.nan
        return Measure(values, Kind.CATEGORY if len(levels) > 1 else Kind.CONSTANT)


def _as_column(cells: Collection[float | None]) -> Matrix:
    return np.array([np.nan if cell is None else cell for cell in cells], dtype=np.float64).reshape(-1, 1)


def _a_row_earlier(measure: Measure) -> Measure:
    before_the_first = np.full((1, measure.values.shape[1]), np.nan)
    return replace(measure, values=np.vstack([before_the_first, measure.values[:-1]]))
