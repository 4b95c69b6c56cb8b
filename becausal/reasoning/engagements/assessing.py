"""Reads an implementation's signals, and rates every outcome as of one day."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass, field

from becausal.graph import implementations, signals
from becausal.graph.database import Reads
from becausal.reasoning.engagements import rating
from becausal.reasoning.engagements.choosing import MOST_VALUES
from becausal.reasoning.engagements.measuring import Measurement, Window, measure
from becausal.schema.engagements import Engagement, Implementation, Outcome, Phase
from becausal.schema.predictions import AccuracyRecord, Prediction
from becausal.schema.signals import in_utc, metric_id

_STILL_SETTLING = dt.timedelta(days=28)


@dataclass
class Assessment:
    records: list[AccuracyRecord] = field(default_factory=list)
    cautions: list[str] = field(default_factory=list)
    satisfaction: dict[str, int] = field(default_factory=dict)
    """By outcome, where its metric gives one."""
    overlapped: set[str] = field(default_factory=set)


def assess(db: Reads, engagement: Engagement, done: Implementation, on: dt.date, interim: bool) -> Assessment:
    began = done.began_on or on
    undone = done.entered(Phase.ROLLED_BACK) or dt.date.max
    window = Window(
        in_utc(began), in_utc(done.rolled_out_on or on), in_utc(min(on + dt.timedelta(days=1), undone))
    )
    found = Assessment()
    for prediction in done.predictions:
        outcome = engagement.outcome(prediction.outcome)
        measured = _measured(db, prediction, outcome, window)
        if isinstance(measured, Measurement):
            found.records.append(rating.measured(prediction, outcome, measured, on, interim))
            found.cautions += [f"{outcome.name.capitalize()}: {note}" for note in measured.notes]
            if measured.scale:
                found.satisfaction[outcome.name] = measured.scale.satisfaction(measured.level)
        elif prediction.targeted and (steps := _judgements(engagement, outcome, began, on)):
            found.records.append(rating.judged(prediction, outcome, sum(steps), on, interim))
        else:
            found.records.append(rating.unmeasured(prediction, on, measured))
    for name, caution in _overlaps(db, engagement, began, on):
        found.overlapped.add(name)
        found.cautions.append(caution)
    return found


def _measured(db: Reads, prediction: Prediction, outcome: Outcome, window: Window) -> Measurement | str:
    if prediction.metric is None:
        return "it has no metric"
    metric = metric_id(prediction.metric)
    before = signals.series(db, metric, end=window.began, last=MOST_VALUES)
    after = signals.series(db, metric, start=window.rolled_out, end=window.end, last=MOST_VALUES)
    return measure(prediction, outcome, [*before, *after], window)


def _judgements(engagement: Engagement, outcome: Outcome, since: dt.date, until: dt.date) -> list[int]:
    own = (each for each in engagement.outcome_changes if each.outcome == outcome.name and not each.measured)
    steps = (
        each.satisfaction - each.satisfaction_before for each in own if since <= each.changed_on <= until
    )
    return [step for step in steps if step]


def _overlaps(db: Reads, engagement: Engagement, began: dt.date, on: dt.date) -> Iterator[tuple[str, str]]:
    names = {metric_id(outcome.metric): outcome.name for outcome in engagement.outcomes if outcome.metric}
    for other in implementations.overlapping(db, engagement.id, list(names), began - _STILL_SETTLING, on):
        name = names[other.metric]
        yield (
            name,
            f"{name.capitalize()}: “{other.title}” also changed things on {other.changed_on}, "
            "so the effects are mixed.",
        )
