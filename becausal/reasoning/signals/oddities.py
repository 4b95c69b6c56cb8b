"""Names what looks wrong with values. They are stored all the same: a real spike must raise its alert."""

import datetime as dt
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median, median_low

from becausal.schema.signals import Series
from becausal.schema.wording import amount

RECENT = 60
"""How many stored values show what is usual."""
_FEWEST = 5
_FAR = 20
"""Times the usual size, either way. Seconds for minutes make 60, and per cent for a fraction 100."""
_DAY = dt.timedelta(days=1)


def oddities(recent: Series, incoming: Series, empty: Sequence[dt.datetime]) -> Iterator[str]:
    if empty:
        yield f"{len(empty):,} empty, the first on {empty[0]:%Y-%m-%d}: skipped, and never taken as zero."
    if incoming:
        if odd := out_of_scale(recent if len(recent) >= _FEWEST else incoming, incoming):
            yield f"{odd}. They are stored; to correct them, send those dates again."
        # Only the stretch that is new can have gaps: the store may well fill those among late values.
        fresh = sorted([*(at for at, _ in incoming), *empty])
        yield from _gaps(
            [at for at, _ in recent], [at for at in fresh if at > recent[-1][0]] if recent else fresh
        )


def out_of_scale(reference: Series, incoming: Series) -> str | None:
    sizes = sorted(abs(value) for _, value in reference[:: max(1, len(reference) // 500)])
    usual = median(sizes)
    # A metric that ranges widely anyway, or crosses zero, has no usual size.
    if len(sizes) < _FEWEST or not 0 < sizes[len(sizes) * 2 // 3] <= 3 * sizes[len(sizes) // 3]:
        return None
    least, most = usual / _FAR, usual * _FAR
    odd = [point for point in incoming if point[1] and not least < abs(point[1]) < most]
    if not odd:
        return None
    at, value = odd[0]
    return (
        f"{len(odd):,} of the values may be in another unit, such as {amount(value)} on {at:%Y-%m-%d} "
        f"where {amount(usual)} is usual"
    )


def _gaps(earlier: Sequence[dt.datetime], times: Sequence[dt.datetime]) -> Iterator[str]:
    every = [*earlier, *times]
    if len(every) < _FEWEST:
        return
    usual = median_low(later - first for first, later in pairwise(every[:500]))
    weekdays_only = usual == _DAY and all(at.weekday() < 5 for at in every)
    gaps = [
        (first, later)
        for first, later in pairwise([*earlier[-1:], *times])
        if later - first > 1.6 * usual
        and not (weekdays_only and first.weekday() == 4 and later - first < 4 * _DAY)
    ]
    if gaps:
        first, later = max(gaps, key=lambda gap: gap[1] - gap[0])
        count = "1 gap," if len(gaps) == 1 else f"{len(gaps):,} gaps, the longest"
        yield f"{count} with no value between {first:%Y-%m-%d} and {later:%Y-%m-%d}."
