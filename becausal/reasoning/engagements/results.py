"""Turns a checked prediction into evidence on a world model's edges, and into a draft where it went wrong."""

import datetime as dt
from collections.abc import Sequence
from typing import NamedTuple

from becausal.graph import predictions, worldmodels
from becausal.graph.ledger import Change
from becausal.reasoning.worldmodel.lookup import variable_like
from becausal.reasoning.worldmodel.review import revise
from becausal.reasoning.worldmodel.versions import find_header
from becausal.schema.access import Caller, Role
from becausal.schema.advice_answer import Answer, Confidence, Effect
from becausal.schema.base import stable_id
from becausal.schema.claims import Movement, Sign
from becausal.schema.errors import InvalidInput
from becausal.schema.predictions import AccuracyRecord, EdgeResult, Prediction, PredictionVerdict
from becausal.schema.worldmodel import DataCheck, Edge, Ends, Measurement, ModelVariable, Origin, WorldModel
from becausal.workspace import Workspace

CHANCES = {Confidence.LOW: 0.6, Confidence.MEDIUM: 0.75, Confidence.HIGH: 0.9}
"""What an answer's confidence is taken to claim, so that it can be calibrated."""
_METHOD = "result"


class Lever(NamedTuple):
    name: str
    direction: Movement


def prediction_of(
    answer: Answer, outcome: str | None, made_on: dt.date, metric: str | None = None
) -> Prediction:
    """What an answer said of one outcome, or else of its first."""
    effect = next(
        (e for e in answer.effects if outcome is None or e.outcome.casefold() == outcome.casefold()), None
    )
    if effect is None:
        names = ", ".join(each.outcome for each in answer.effects)
        remedy = f"use one of {names}" if names else "ask what a change would do"
        raise InvalidInput(
            f"{answer.id} predicts nothing{f' of {outcome[:80]!r}' if outcome else ''}; {remedy}."
        )
    if effect.direction.movement is None:
        raise InvalidInput(
            f"{answer.id} gives no direction for {effect.outcome}, so there is nothing to check."
        )
    return Prediction(
        id=stable_id("prediction", answer.id, effect.outcome),
        source=answer.id,
        outcome=effect.outcome,
        made_on=made_on,
        direction=effect.direction.movement,
        confidence=CHANCES[effect.confidence],
        metric=metric,
        model=answer.model,
        edges=edges_behind(answer, effect),
    )


def edges_behind(answer: Answer, effect: Effect) -> tuple[Ends, ...]:
    """Those of the paths that gave the direction. A result says nothing of a path that was outweighed."""
    paths = (p for p in answer.paths if p.outcome == effect.outcome and p.direction is effect.direction)
    return tuple(dict.fromkeys((step.cause, step.effect) for path in paths for step in path.steps))


def agrees(record: AccuracyRecord) -> bool | None:
    """With the prediction's edges, which give a direction and no size."""
    if record.verdict is PredictionVerdict.INCONCLUSIVE or record.prediction.direction is None:
        return None
    if record.moved:
        return record.moved is record.prediction.direction
    return record.verdict is PredictionVerdict.RIGHT


def record_result(tx: Change, record: AccuracyRecord) -> None:
    predictions.add(tx, [record.prediction])
    predictions.add_record(tx, record, agrees(record))
    tx.about(record.id)


def edge_results(ws: Workspace, caller: Caller, name: str) -> list[EdgeResult]:
    """What results have said of the edges of any version in a model's domain, the newest first."""
    caller.require(Role.READER)
    return predictions.on_edges(ws.db, find_header(ws, name).domain)


def review_model(
    ws: Workspace, caller: Caller, records: Sequence[AccuracyRecord], lever: Lever | None = None
) -> str | None:
    """Put the results on a draft, and return its version, if one is a miss or a side effect of `lever`."""
    caller.require(Role.CONTRIBUTOR)
    version = next((each.prediction.model for each in records if each.prediction.model), None)
    side_effects = [each for each in records if each.side_effect and each.moved and lever]
    if not version or not (side_effects or any(agrees(e) is False and e.prediction.edges for e in records)):
        return None
    header = find_header(ws, find_header(ws, version).domain, to_review=True)
    results = predictions.on_edges(ws.db, header.domain)

    def learn(model: WorldModel) -> WorldModel:
        for result in reversed(results):
            model = _checked(model, (result.cause, result.effect), _check(result.record, result.agrees))
        for record in side_effects:
            model = _with_side_effect(model, record, lever) if lever else model
        return model

    seen = worldmodels.outline(ws.db, header)
    if learn(seen) == seen:
        return header.version if header.status.is_open else None
    return revise(ws, caller, header.domain, "model.learn", learn).version


def _check(record: AccuracyRecord, holds: bool) -> DataCheck:
    prediction = record.prediction
    shared = (
        "" if holds or len(prediction.edges) < 2 else f" It is one of {len(prediction.edges)} edges in doubt."
    )
    return DataCheck(
        method=_METHOD,
        table=f"the result of {prediction.id}",
        agrees=holds,
        finding=f"{prediction.outcome}, as of {record.assessed_on}: {record.note}{shared}",
    )


def _checked(model: WorldModel, ends: Ends, check: DataCheck) -> WorldModel:
    """A prediction's later result takes the place of its earlier one."""

    def updated(edge: Edge) -> Edge:
        if edge.ends != ends or check in edge.checks:
            return edge
        others = (each for each in edge.checks if each.table != check.table)
        return edge.model_copy(update={"checks": (*others, check)})

    return model.with_edges(map(updated, model.edges))


def _with_side_effect(model: WorldModel, record: AccuracyRecord, lever: Lever) -> WorldModel:
    """A new edge is only a suggestion, which lapses unless a reviewer accepts it."""
    name = record.prediction.outcome
    cause = variable_like(model, lever.name) or ModelVariable(name=lever.name, controllable=True)
    effect = variable_like(model, name) or ModelVariable(name=name, measurement=Measurement.MEASURED)
    if cause.name == effect.name:
        return model
    sign = Sign.POSITIVE if record.moved is lever.direction else Sign.NEGATIVE
    edge = model.edge(cause.name, effect.name)
    if edge is None:
        edge = Edge(cause=cause.name, effect=effect.name, sign=sign, origin=Origin.SUGGESTION)
        added = [each for each in (cause, effect) if not model.variable(each.name)]
        model = model.model_copy(
            update={"variables": (*model.variables, *added), "edges": (edge, *model.edges)}
        )
    return _checked(model, edge.ends, _check(record, edge.sign in (sign, None)))
