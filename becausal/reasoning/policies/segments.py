"""The simple conditions by which past cases can be told apart, such as `industry == "retail"`."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from typing import Any

import numpy as np
from numpy.typing import NDArray

from becausal.reasoning.policies.expressions import NUMERIC, is_field_name, literal, typed
from becausal.schema.policies import FieldType
from becausal.schema.policy_learning import PastCase

Mask = NDArray[np.bool_]
Numbers = NDArray[np.float64]

FEWEST_EXCEPTIONS = 8
_MOST_FIELDS = 30
_MOST_VALUES = 20
_LONGEST_VALUE = 100
_CUTS = (0.03, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.97)
_IN_STEP = 0.7
_NEARLY_ALL = 0.8
_DATE = re.compile(r"\d{4}-(\d\d|[QW]\d)")
_KINDS = {bool: FieldType.BOOLEAN, str: FieldType.TEXT, int: FieldType.NUMBER, float: FieldType.NUMBER}


@dataclass(frozen=True, eq=False)
class Trait:
    field: str
    kind: FieldType
    operator: str
    value: Any
    holds: Mask
    known: Mask
    numbers: Numbers | None = None

    @property
    def text(self) -> str:
        return comparison(self.field, self.operator, self.value)

    def tightened(self, kept: Mask) -> "Trait":
        """The threshold, moved to the round number that just takes in the cases of `kept`."""
        if self.numbers is None:
            return self
        if self.operator == ">=":
            cut = max(self.value, _rounded(self.numbers[kept].min(), ROUND_FLOOR))
            return replace(self, value=cut, holds=self.numbers >= cut)
        cut = min(self.value, _rounded(self.numbers[kept].max(), ROUND_CEILING))
        return replace(self, value=cut, holds=self.numbers <= cut)


def comparison(field: str, operator: str, value: Any) -> str:
    whole = isinstance(value, float) and value.is_integer()
    return f"{field} {operator} {literal(int(value) if whole else value)}"


def column(cases: Sequence[PastCase], field: str) -> Numbers:
    """NaN where a case has no such number."""
    return np.array([typed(past.case.get(field), FieldType.NUMBER) for past in cases], dtype=np.float64)


def traits(
    cases: Sequence[PastCase], declared: Mapping[str, FieldType], ruled: Sequence[str], kept: Mask
) -> list[Trait]:
    """`ruled` are the fields that the rule tests, and `kept` marks the cases that meet it."""
    counts = Counter(name for past in cases for name in past.circumstances if name not in ruled)
    fields = [name for name, _ in counts.most_common() if is_field_name(name)][:_MOST_FIELDS]
    limited = [column(cases, name) for name in ruled if declared[name] in NUMERIC]
    found: list[Trait] = []
    for field in sorted(fields):
        kind = declared.get(field) or _kind_of(cases, field)
        if kind in NUMERIC:
            numbers = column(cases, field)
            # A serial number only tells the time, and "discount asked for" only restates the discount.
            echoes = any(_in_step(numbers[kept], other[kept]) for other in limited)
            if not echoes and not _in_step(numbers, np.arange(len(cases), dtype=np.float64)):
                found += _thresholds(field, kind, numbers)
        elif kind in (FieldType.TEXT, FieldType.BOOLEAN):
            equal = list(_equalities(field, kind, [typed(past.case.get(field), kind) for past in cases]))
            is_stray_flag = kind is FieldType.BOOLEAN and field not in declared
            if not (is_stray_flag and any(_marks_exceptions(trait, cases, kept) for trait in equal)):
                found += equal
    return found


def _kind_of(cases: Sequence[PastCase], field: str) -> FieldType:
    kinds = Counter(
        _KINDS.get(type(past.case[field]), FieldType.LIST) for past in cases if field in past.case
    )
    return kinds.most_common(1)[0][0]


def _equalities(field: str, kind: FieldType, values: list[Any]) -> Iterator[Trait]:
    known = np.array([value is not None for value in values])
    for value, count in Counter(value for value in values if value is not None).most_common(_MOST_VALUES):
        text = str(value)
        usable = len(text) <= _LONGEST_VALUE and text.isprintable() and not _DATE.match(text)
        holds = np.array([other == value for other in values])
        if count >= FEWEST_EXCEPTIONS and usable:
            yield Trait(field, kind, "==", value, holds, known)


def _marks_exceptions(trait: Trait, cases: Sequence[PastCase], kept: Mask) -> bool:
    """A flag that is set on most exceptions, and on hardly anything else, is the rule under another name."""
    excepted = np.array([past.is_exception for past in cases]) & ~kept & trait.known
    mostly_broken = (trait.holds & ~kept).sum() >= _NEARLY_ALL * trait.holds.sum()
    return bool(mostly_broken and (trait.holds & excepted).sum() >= _NEARLY_ALL * excepted.sum())


def _thresholds(field: str, kind: FieldType, numbers: Numbers) -> Iterator[Trait]:
    known = ~np.isnan(numbers)
    cuts = np.quantile(numbers[known], _CUTS, method="nearest") if known.any() else numbers[:0]
    for cut in sorted({_rounded(cut, ROUND_FLOOR) for cut in cuts}):
        for operator, holds in ((">=", numbers >= cut), ("<=", numbers <= cut)):
            if FEWEST_EXCEPTIONS <= holds.sum() < known.sum():
                yield Trait(field, kind, operator, cut, holds, known, numbers)


def _in_step(one: Numbers, other: Numbers) -> bool:
    from scipy.stats import spearmanr

    both = ~np.isnan(one) & ~np.isnan(other)
    one, other = one[both], other[both]
    if len(one) and np.mean(one == other) > _IN_STEP:
        return True
    varied = len(one) > 2 and np.ptp(one) > 0 and np.ptp(other) > 0
    return bool(varied and abs(spearmanr(one, other).statistic) > _IN_STEP)


def _rounded(number: float, direction: str) -> float:
    """To two significant figures."""
    if not number:
        return 0.0
    step = Decimal(1).scaleb(math.floor(math.log10(abs(number))) - 1)
    return float(Decimal(repr(float(number))).quantize(step, direction))
