"""Draws what happened beside what would have happened."""

import io
import textwrap
import warnings
from typing import Any

from becausal.schema.impact import MetricImpact, PlotFormat

_OBSERVED, _EXPECTED = "#1f4e79", "#b45f06"


def plot_of(impact: MetricImpact, kind: PlotFormat) -> bytes:
    # Not pyplot, whose one current figure would be shared between the server's threads.
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 6.2), dpi=130, layout="constrained")
    course, gap = figure.subplots(2, sharex=True, height_ratios=(2, 1))
    times: list[Any] = list(impact.numbers or [point.at for point in impact.curve])
    _draw_course(course, impact, times)
    _draw_gap(gap, impact, times)
    for axes in (course, gap):
        axes.axvline(times[impact.before] if impact.numbers else impact.since, color="0.3", linewidth=1)
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(axis="y", color="0.92")
        axes.legend(frameon=False, fontsize=9)
    _date_ticks(gap, impact)
    figure.suptitle(textwrap.fill(impact.summary, 105), x=0.01, ha="left", fontsize=12, parse_math=False)
    course.set_title(textwrap.fill(impact.method, 130), loc="left", fontsize=9, color="0.4", parse_math=False)
    picture = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):  # They would put a metric's letters in the log.
        figure.savefig(picture, format=kind.value)
    return picture.getvalue()


def _draw_course(axes: Any, impact: MetricImpact, times: list[Any]) -> None:
    marker = "o" if len(times) < 40 else None
    observed, expected = (
        [getattr(point, name) for point in impact.curve] for name in ("observed", "expected")
    )
    axes.plot(times, observed, color=_OBSERVED, linewidth=1.3, marker=marker, label="observed")
    axes.plot(times, expected, "--", color=_EXPECTED, linewidth=1.2, label="expected without the change")
    unit = f" ({impact.unit})" if impact.unit else ""
    axes.set_ylabel(textwrap.shorten(impact.metric, 50, placeholder="…") + unit, parse_math=False)


def _draw_gap(axes: Any, impact: MetricImpact, times: list[Any]) -> None:
    after = [times[impact.before], times[-1]]
    axes.axhline(0, color="0.6", linewidth=0.8)
    axes.plot(
        times, [point.observed - point.expected for point in impact.curve], ".", color=_OBSERVED, markersize=4
    )
    axes.plot(after, [impact.change] * 2, color=_EXPECTED)
    axes.fill_between(
        after, impact.low, impact.high, color=_EXPECTED, alpha=0.2, label="mean effect, 95% interval"
    )
    axes.set_ylabel("observed − expected")


def _date_ticks(axes: Any, impact: MetricImpact) -> None:
    from matplotlib.dates import ConciseDateFormatter

    if not impact.numbers:
        formatter: Any = ConciseDateFormatter
        axes.xaxis.set_major_formatter(formatter(axes.xaxis.get_major_locator()))
