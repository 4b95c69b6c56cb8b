"""Counts a table as it is read, so that one over a limit is refused before the rest is looked at."""

from collections.abc import Sequence
from dataclasses import dataclass

from becausal.ingest.decoding.faults import MEGABYTE, Unreadable, over_limit
from becausal.schema.limits import Limits

_MOST_COLUMNS = 16_384


@dataclass
class Tally:
    limits: Limits
    rows: int = 0
    cells: int = 0
    characters: int = 0
    """A workbook stores a repeated text once, so its cells can far outgrow it."""

    def count(self, row: Sequence[str]) -> None:
        self.rows += any(row)
        self.cells += max(1, len(row))
        self.characters += sum(map(len, row))
        if len(row) > _MOST_COLUMNS:
            raise Unreadable(
                f"it has more than {_MOST_COLUMNS:,} columns; put each record on a row of its own"
            )
        if self.rows > self.limits.rows:
            raise over_limit("its number of rows", self.limits, "rows")
        if self.cells > self.limits.cells:
            raise over_limit("its number of cells", self.limits, "cells")
        if self.characters > self.limits.unpacked_mb * MEGABYTE:
            raise over_limit("the size of its text", self.limits, "unpacked_mb")
