"""A row for each edge. `cause_…` and `effect_…` columns describe its variables."""

import csv
import io
import re

from becausal.ingest.tables import Table
from becausal.reasoning.worldmodel.formats.sketch import EDGE_KEYS, VARIABLE_KEYS, Attributes, Link, Sketch
from becausal.schema.errors import InvalidInput

SIDES = ("cause", "effect")
_VARIABLE_KEYS = (*VARIABLE_KEYS, "identity")
_NUMBERS = ("confidence", "size", "size_low", "size_high", "delay_days")
_TRUTHS = ("delayed", "is_outcome", "controllable")
# What a spreadsheet would run. A lone sign is no formula. Apostrophes count, so that import can undo ours.
_FORMULA = re.compile(r"'*(?:[=@\t\r]|[+-].)", re.DOTALL)


def read(table: Table) -> Sketch:
    """A row with no effect only describes its cause."""
    sketch, edges = Sketch(), _columns(table, EDGE_KEYS)
    described = {side: _columns(table, _VARIABLE_KEYS, f"{side}_") for side in SIDES}
    names = {side: [_bare(name) for name in table.texts(side)] for side in SIDES}
    for index, (cause, effect) in enumerate(zip(*names.values(), strict=True)):
        where = table.cell("cause", index).removeprefix(f"{table.name}, ")
        if not cause or (not effect and (edges[index] or not described["cause"][index])):
            raise InvalidInput(f"{where}: the row lacks its {'effect' if cause else 'cause'}; fill it in")
        for side in SIDES if effect else SIDES[:1]:
            _describe(sketch.variables.setdefault(names[side][index], {}), described[side][index], where)
        if effect:
            sketch.links.append(Link(cause, effect, edges[index], where))
    return sketch


def _describe(known: Attributes, given: Attributes, where: str) -> None:
    for key, value in given.items():
        if known.setdefault(key, value) != value:
            raise InvalidInput(f"{where}: an earlier row gives this variable another {key}; keep one of them")


def _columns(table: Table, keys: tuple[str, ...], prefix: str = "") -> list[Attributes]:
    rows: list[Attributes] = [{} for _ in range(len(table))]
    for key in keys:
        if column := table.find(prefix + key):
            parse = table.numbers if key in _NUMBERS else table.booleans if key in _TRUTHS else table.texts
            for row, value in zip(rows, parse(column), strict=True):
                if value not in (None, ""):
                    row[key] = _bare(value) if isinstance(value, str) else value
    return rows


def write(sketch: Sketch) -> str:
    def side(prefix: str, name: str) -> Attributes:
        return {prefix: name} | {f"{prefix}_{key}": value for key, value in sketch.variables[name].items()}

    rows = [
        side("cause", link.cause) | side("effect", link.effect) | link.attributes for link in sketch.links
    ]
    linked = {name for link in sketch.links for name in (link.cause, link.effect)}
    rows += [side("cause", name) for name in sketch.variables if name not in linked]
    optional = [
        "strength",
        "sources",
        *EDGE_KEYS[1:],
        *(f"{s}_{key}" for s in SIDES for key in _VARIABLE_KEYS),
    ]
    used = {key for row in rows for key in row}
    text = io.StringIO()
    writer = csv.DictWriter(text, [*SIDES, "sign", *(key for key in optional if key in used)])
    writer.writeheader()
    writer.writerows({key: _inert(value) for key, value in row.items()} for row in rows)
    return text.getvalue()


def _inert(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def _bare(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and (_FORMULA.match(cell) or cell in ("'+", "'-")) else cell
