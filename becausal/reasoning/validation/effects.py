"""Estimates an edge's size, and says whether the data bears the edge out."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from becausal.reasoning.validation.regression import Regression
from becausal.reasoning.validation.sample import Comparison, Kind, Measure, Sample, Untestable
from becausal.reasoning.validation.structure import Structure, timed_cause
from becausal.schema.advice import PERCENT
from becausal.schema.claims import Sign
from becausal.schema.validation import EdgeEstimate, Independence, Refutation
from becausal.schema.worldmodel import Edge, Ends, Size, SizeKind

_AS_SERIES = "reading the rows as a time series (they look like one; give each a date)"
_WAYS = {Sign.POSITIVE: "raises", Sign.NEGATIVE: "lowers"}


@dataclass(frozen=True)
class Estimator:
    sample: Sample
    structure: Structure
    violated: Sequence[Independence]
    slopes: bool

    def estimate(self, edge: Edge) -> EdgeEstimate:
        """Raises `Untestable`."""
        held, ends = self.structure.held_for(edge), (timed_cause(edge), edge.effect)
        cause, effect = map(self._ordered, ends)
        seen = self.sample.compare(*ends, held)
        fit = Regression(seen)
        numbers = (fit.slope, *fit.interval())
        slope = _size(SizeKind.SLOPE, numbers, _unit(cause, effect))
        size = (None if self.slopes else _elasticity(numbers, cause, effect, seen)) or slope
        refits = (_refitted(*look, slope) for look in self._second_looks(ends, held, seen))
        refutations = (*fit.refutations(), *refits)
        agrees, verdict = _verdict(edge, slope, refutations)
        rows, fixed = int(seen.rows.sum()), f"holding {', '.join(held)} fixed" if held else "unadjusted"
        return EdgeEstimate(
            cause=edge.cause,
            effect=edge.effect,
            sign=edge.sign,
            rows=rows,
            adjusted_for=tuple(held),
            slope=slope,
            size=size,
            refutations=refutations,
            agrees=agrees,
            finding=f"{verdict}: {size}, from {rows:,} rows, {fixed}",
        )

    def _ordered(self, name: str) -> Measure:
        if (measure := self.sample.measures[name]).kind is Kind.CATEGORY:
            raise Untestable(f"{name} is a category, which has no up or down; give it as numbers, or 0 and 1")
        return measure

    def _second_looks(
        self, ends: Ends, held: list[str], seen: Comparison
    ) -> Iterator[tuple[str, Comparison]]:
        """DoWhy's refuters pass almost any linear fit. These are the faults that they miss."""
        # What the data ties to the effect, against the model's word, may be a confounder that it lacks.
        tied = {name for test in self.violated if ends[1] in test.variables for name in test.variables}
        if omitted := sorted(tied - self.structure.consequences(*ends) - set(held)):
            with suppress(Untestable):
                yield f"holding {', '.join(omitted)} fixed too", self.sample.compare(*ends, [*held, *omitted])
        if not self.sample.is_series and seen.drifts:
            yield _AS_SERIES, replace(self.sample, is_series=True).compare(*ends, held)


def _refitted(name: str, seen: Comparison, slope: Size) -> Refutation:
    moved, (low, high) = Regression(seen).slope, slope.interval
    return Refutation(name=name, slope=moved, passed=low <= _rounded(moved) <= high)


def _verdict(edge: Edge, slope: Size, refutations: Sequence[Refutation]) -> tuple[bool | None, str]:
    low, high = slope.interval
    if failed := [refutation.name for refutation in refutations if not refutation.passed]:
        return None, f"the estimate does not survive {' or '.join(failed)}"
    if low <= 0 <= high or slope.sign is None:
        return None, "the effect cannot be told from zero"
    found = f"{edge.cause} {_WAYS[slope.sign]} {edge.effect}"
    return (True, found) if edge.sign in (None, slope.sign) else (False, f"{found}, against the edge's sign")


def _elasticity(numbers: Sequence[float], cause: Measure, effect: Measure, seen: Comparison) -> Size | None:
    """At the means, which suits the linear form that answers apply. Only amounts have one."""
    causes, effects = cause.values[seen.rows], effect.values[seen.rows]
    if Kind.YES_OR_NO in (cause.kind, effect.kind) or min(causes.min(), effects.min()) < 0:
        return None
    ratio = float(causes.mean() / effects.mean())
    return _size(SizeKind.ELASTICITY, [number * ratio for number in numbers], None)


def _size(kind: SizeKind, numbers: Sequence[float], unit: str | None) -> Size:
    value, low, high = map(_rounded, numbers)
    return Size(kind=kind, value=value, low=low, high=high, unit=unit)


def _rounded(number: float) -> float:
    return float(f"{number:.4g}")


def _unit(cause: Measure, effect: Measure) -> str:
    each = "point" if cause.unit == PERCENT else cause.unit or "unit"
    return f"{effect.unit or 'units'} per {each}"
