"""Cells as they lie in a file, before it is known which row is the header."""

import re
import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

from openpyxl.utils import get_column_letter

_INVISIBLE = {0xA0: " ", 0x202F: " ", 0x200B: "", 0xFEFF: ""}


class StoredNumber(str):
    """A number that a workbook holds as a number: its point is a decimal point, whatever the locale."""

    __slots__ = ()


class Row(NamedTuple):
    number: int
    """As a spreadsheet would show it."""
    cells: list[str]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass
class Grid:
    """A sheet, or a whole text file. Cells are trimmed, and empty rows are left out."""

    rows: list[Row]
    sheet: str | None = None
    delimiter: str | None = None
    is_hidden: bool = False


def tidy(cell: str) -> str:
    """Without the spaces that nobody sees: at its ends, non-breaking, or of no width."""
    return cell.strip() if cell.isascii() else cell.translate(_INVISIBLE).strip()


def column_letter(index: int) -> str:
    return str(get_column_letter(index + 1))


def column_key(name: str) -> str:
    """Alike for `Decided at`, `decided_at` and `DECIDED-AT`. Signs such as % and + still tell names apart."""
    return re.sub(r"[\s_.:*#-]", "", unicodedata.normalize("NFKC", name)).casefold() or name


def bare_key(name: str) -> str:
    """The key without a unit in brackets: `Revenue (EUR)` also answers to `revenue`."""
    return column_key(re.sub(r"[(\[][^()\[\]]{0,20}[)\]]\s*$", "", name) or name)
