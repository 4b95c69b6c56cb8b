"""Checks an answer against a metric, and hands the result to the model, to calibration and to rewards."""

from dataclasses import replace
from functools import partial

from becausal.graph import predictions, trackings
from becausal.graph.ledger import Change
from becausal.ingest.tables import parse_moment
from becausal.reasoning.advice.service import get_answer
from becausal.reasoning.engagements import results
from becausal.reasoning.impact.service import impact_of, stored_study
from becausal.reasoning.impact.tables import Study, study_of
from becausal.reasoning.signals import files, loading
from becausal.reasoning.signals.gathering import Column
from becausal.reasoning.tracking import judging
from becausal.schema.access import Caller, Role
from becausal.schema.advice_answer import Answer
from becausal.schema.base import content_hash, new_id
from becausal.schema.documents import ReadOptions
from becausal.schema.errors import InvalidInput
from becausal.schema.impact import ImpactRequest, MetricImpact
from becausal.schema.predictions import AccuracyRecord, PredictionVerdict
from becausal.schema.signals import Reading, metric_id
from becausal.schema.tracking import Tracking, TrackRequest
from becausal.workspace import Workspace


def track(ws: Workspace, caller: Caller, request: TrackRequest, content: bytes | None = None) -> Tracking:
    """A table's values are kept as signals. A new check replaces the rating; a repeat changes nothing."""
    caller.require(Role.CONTRIBUTOR)
    answer = get_answer(ws, caller, request.answer)
    if not answer.question.kind.looks_forward:
        raise InvalidInput(
            f"{answer.id} explains, and predicts nothing; ask what a change would do, and track that."
        )
    made_on = (answer.asked_at or ws.clock.now()).date()
    study = _study(ws, request, content, answer)
    outcome = request.outcome or _outcome_for(study.metric.name, answer)
    prediction = results.prediction_of(answer, outcome, made_on)
    if files.says_nothing(study.metric.name) and request.table:
        study = replace(study, metric=replace(study.metric, name=prediction.outcome))
    impact = impact_of(ws, study, answer=answer.id)
    digest = content_hash(repr((study, request.inverse)))
    notes = [*judging.remarks(answer, prediction, impact, request.inverse), *impact.notes]
    if request.table:
        notes += _keep(ws, caller, study.metric, request.table.name)
    moved = judging.outcome_moved(impact, request.inverse)
    record = AccuracyRecord(
        id=new_id("accuracy"),
        prediction=prediction,
        assessed_on=ws.clock.now().date(),
        verdict=judging.verdict_of(prediction, moved),
        note=impact.summary,
        moved=moved,
        **impact.model_dump(include={"change", "low", "high", "observed"}),
    )
    tracking_id, record_id = ws.change(caller, "answer.track", partial(_write, record, impact, notes, digest))
    _open_draft(ws, caller, tracking_id, record_id)
    return trackings.find(ws.db, ids=[tracking_id])[0]


def list_trackings(ws: Workspace, caller: Caller, answer: str | None = None) -> list[Tracking]:
    """The newest first."""
    caller.require(Role.READER)
    return trackings.find(ws.db, answer=answer)


def get_trackings(ws: Workspace, caller: Caller, ids: list[str]) -> dict[str, Tracking]:
    caller.require(Role.READER)
    return {each.id: each for each in trackings.find(ws.db, ids=ids)}


def _study(ws: Workspace, request: TrackRequest, content: bytes | None, answer: Answer) -> Study:
    if request.table is None or content is None:
        if not request.metric:
            raise InvalidInput("Tracking needs a table, or the name of a stored metric; give one.")
        since = parse_moment(request.since, ReadOptions())
        settled = parse_moment(request.settled, ReadOptions()) if request.settled else None
        return stored_study(ws, request.metric, since, settled, request.controls)
    wanted = ImpactRequest(
        table=request.table, **request.model_dump(include={"since", "metric", "settled", "controls"})
    )
    outcomes = [request.outcome] if request.outcome else [effect.outcome for effect in answer.effects]
    table = files.table_of(ws, request.table, content)
    study = study_of(table, wanted, lambda names: judging.sole_measure(names, outcomes))
    if study.numbering:
        raise InvalidInput(f"The periods of {table.name} are numbered, and tracking needs dates; add them.")
    return study


def _outcome_for(metric: str, answer: Answer) -> str | None:
    """None is guessed: rating one outcome by another's metric would teach the model something false."""
    outcomes = [effect.outcome for effect in answer.effects]
    if named := next((outcome for outcome in outcomes if judging.measures(metric, outcome)), None):
        return named
    if len(outcomes) > 1:
        raise InvalidInput(
            f"{answer.id} covers {files.listed(outcomes)}; say which is measured with --outcome."
        )
    return None


def _keep(ws: Workspace, caller: Caller, column: Column, source: str) -> list[str]:
    columns = loading.prepared(
        ws, (Reading(column.name, at, value, column.unit) for at, value in column.series)
    )
    receipt = loading.load(ws, columns, source, lambda work, *_: ws.change(caller, "signals.record", work))
    corrected = receipt.metrics[0].corrected
    return [f"This table corrected {corrected:,} stored values of {column.name}."] if corrected else []


def _write(
    record: AccuracyRecord, impact: MetricImpact, notes: list[str], digest: str, tx: Change
) -> tuple[str, str]:
    prediction = record.prediction
    latest = trackings.latest_of(tx, prediction.source, prediction.id)
    if latest and latest[1] == digest:
        tx.nothing_changed()
        return latest[0], latest[2]
    results.record_result(tx, record)
    properties = impact.model_dump(include={"since", "relative", "method"})
    properties |= {"id": new_id("tracking"), "summary": impact.summary, "notes": notes, "digest": digest}
    trackings.add(tx, properties, prediction.source, metric_id(impact.metric), record.id)
    return properties["id"], record.id


def _open_draft(ws: Workspace, caller: Caller, tracking_id: str, record_id: str) -> None:
    """It is a step of its own, so repeating a check that was cut short before it completes it."""
    record = predictions.records(ws.db, [record_id])[record_id]
    version = (
        results.review_model(ws, caller, [record]) if record.verdict is PredictionVerdict.WRONG else None
    )

    def link(tx: Change) -> None:
        tx.about(tracking_id)
        if not trackings.link_draft(tx, tracking_id, version or ""):
            tx.nothing_changed()

    if version:
        ws.change(caller, "answer.track_draft", link)
