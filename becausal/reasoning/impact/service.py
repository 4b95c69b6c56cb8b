"""The effect of a change on a metric in a file, or on a stored one. Nothing is written."""

import datetime as dt
from collections.abc import Iterator, Sequence

from becausal.graph import signals, trackings
from becausal.reasoning.impact.estimator import estimate
from becausal.reasoning.impact.tables import Study, study_of
from becausal.reasoning.signals import files
from becausal.reasoning.signals.gathering import Column
from becausal.reasoning.signals.metrics import find_metric
from becausal.reasoning.signals.oddities import out_of_scale
from becausal.schema.access import Caller, Role
from becausal.schema.errors import InvalidInput
from becausal.schema.impact import Impact, ImpactRequest, MetricImpact
from becausal.schema.signals import in_utc, metric_id
from becausal.workspace import Workspace

_MOST_CONTROLS = 20
_LONGEST_SEASON = 1000
_DAY = dt.timedelta(days=1)


def table_impact(ws: Workspace, caller: Caller, request: ImpactRequest, content: bytes) -> MetricImpact:
    caller.require(Role.READER)
    study = study_of(files.table_of(ws, request.table, content), request)
    return impact_of(ws, study, parallel=request.group is not None, season=request.season)


def metric_impact(
    ws: Workspace,
    caller: Caller,
    metric: str,
    since: dt.date | dt.datetime,
    settled: dt.date | dt.datetime | None = None,
    controls: Sequence[str] = (),
) -> MetricImpact:
    caller.require(Role.READER)
    return impact_of(ws, stored_study(ws, metric, since, settled, controls))


def stored_study(
    ws: Workspace,
    metric: str,
    since: dt.date | dt.datetime,
    settled: dt.date | dt.datetime | None,
    controls: Sequence[str],
) -> Study:
    if len(controls) > _MOST_CONTROLS:
        raise InvalidInput(f"An estimate takes at most {_MOST_CONTROLS} controls; give fewer.")
    own, *others = (find_metric(ws.db, name) for name in (metric, *controls))
    if own in others:
        raise InvalidInput(f"{own.name} cannot be its own control; name another.")
    return Study(
        Column(own.name, own.unit, signals.series(ws.db, own.id)),
        {other.name: signals.series(ws.db, other.id) for other in others},
        in_utc(since),
        in_utc(settled) if settled else None,
    )


def impact_of(
    ws: Workspace,
    study: Study,
    *,
    parallel: bool = False,
    season: int | None = None,
    answer: str | None = None,
) -> MetricImpact:
    """`answer` is the one being tracked, whose earlier checks are not other changes."""
    if season is not None and not 2 <= season <= _LONGEST_SEASON:
        raise InvalidInput(f"A season is 2 to {_LONGEST_SEASON} periods long, not {season}.")
    if not parallel and len(study.controls) > _MOST_CONTROLS:
        raise InvalidInput(f"An estimate takes at most {_MOST_CONTROLS} controls; give fewer.")
    column, numbering = study.metric, study.numbering
    found = estimate(
        column.series,
        study.since,
        settled=study.settled,
        controls=study.controls,
        parallel=parallel,
        counted=numbering is not None,
        season=season,
    )
    doubts = () if numbering else (*_other_unit(column), *_overlaps(ws, column, found, answer))
    return MetricImpact(
        **dict(found) | {"notes": (*doubts, *study.notes, *found.notes)},
        metric=column.name,
        unit=column.unit,
        numbers=tuple(numbering.number(point.at) for point in found.curve) if numbering else (),
    )


def _other_unit(column: Column) -> Iterator[str]:
    if odd := out_of_scale(column.series, column.series):
        yield f"{odd}; check them before you trust this."


def _overlaps(ws: Workspace, column: Column, found: Impact, answer: str | None) -> Iterator[str]:
    """Other changes on record that bear on this metric. One that was under way on the date is this change."""
    since, first, last = found.since.date(), found.curve[0].at.date(), found.curve[-1].at.date()
    for change in trackings.changes(ws.db):
        is_this = change.id == answer or change.began_on - _DAY <= since <= change.live_on + _DAY
        is_within = change.live_on > first and change.began_on <= last
        if is_within and not is_this and column.id in map(metric_id, change.metrics):
            yield (
                f"Another change overlaps: {change.id} began on {change.began_on}, "
                f"and bears on {column.name} too. Their effects cannot be told apart."
            )
