"""Small pieces of an answer's prose. A name may be singular or plural, so no verb agrees with one."""

import re
from collections.abc import Sequence

from becausal.reasoning.worldmodel.strength import count_sources
from becausal.schema.advice import PERCENT, Move, quantity
from becausal.schema.advice_answer import Estimate
from becausal.schema.claims import Movement
from becausal.schema.paths import CausalPath
from becausal.schema.wording import counted, listing
from becausal.schema.worldmodel import Edge, Origin

_LEVELS = re.compile(r"\b(?:price|rate|fee|fare|wage|rent|tariff|tax|limit|target|pay)(?:s|es)?\b", re.I)
_ORIGINS = {
    Origin.IDENTITY: "true by definition",
    Origin.IMPORT: "imported",
    Origin.REVIEWER: "added by a reviewer",
    Origin.SUGGESTION: "an uncited suggestion",
}


def span_of(days: float) -> str:
    for length, unit in ((365.25, "year"), (30.44, "month")):
        if days >= 2 * length:
            return counted(int(days / length), unit)
    return counted(round(days), "day")


def verb(movement: Movement | None) -> str:
    return "lower" if movement is Movement.DOWN else "raise"


def to_move(phrase: str, movement: Movement | None) -> str:
    """One raises a price, but increases training."""
    if _LEVELS.search(phrase):
        return f"{verb(movement)} {phrase}"
    return f"{'reduce' if movement is Movement.DOWN else 'increase'} {phrase}"


def a_move(phrase: str, movement: Movement | None, size: str | None = None) -> str:
    noun = "fall" if movement is Movement.DOWN else "rise"
    if size is None:
        return f"a {noun} in {phrase}"
    if not size.endswith(PERCENT):
        return f"a {noun} of {size} in {phrase}"
    return f"{'an' if re.match(r'8|1[18][%.]', size) else 'a'} {size} {noun} in {phrase}"


def size_of(move: Move) -> str | None:
    return None if move.size is None else quantity(move.size, move.unit)


def the_change(levers: Sequence[Move]) -> str:
    """ "an 8% rise in prices with a fall in staffing"."""
    return " with ".join(a_move(lever.phrase, lever.direction, size_of(lever)) for lever in levers)


def the_act(levers: Sequence[Move]) -> str:
    """ "raise prices by 8% and reduce staffing"."""
    return listing(
        f"{to_move(lever.phrase, lever.direction)}{f' by {size_of(lever)}' if lever.size else ''}"
        for lever in levers
    )


def a_change(name: str, change: Estimate) -> str:
    way = Movement.DOWN if change.value < 0 else Movement.UP
    return a_move(name, way, quantity(abs(change.value), change.unit))


def through(path: CausalPath) -> str:
    return f"through {listing(path.variables[1:-1])}" if len(path.edges) > 1 else "directly"


def period(edge: Edge) -> str | None:
    if not (edge.first_evidence and edge.last_evidence):
        return None
    return " to ".join(dict.fromkeys(f"{day:%b %Y}" for day in (edge.first_evidence, edge.last_evidence)))


def basis(edge: Edge) -> str:
    dissent = count_sources(edge.opposing)
    parts = (
        _ORIGINS.get(edge.origin) or ("accepted by a reviewer" if edge.is_vouched_for else None),
        counted(edge.sources, "independent source") if edge.sources else None,
        period(edge),
        next((f"borne out by data in {check.table}" for check in edge.checks if check.agrees), None),
        f"{dissent} against" if dissent else None,
    )
    return ", ".join(filter(None, parts)) or "only a summary of other documents"
