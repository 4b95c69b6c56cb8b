"""Fetches the parts of engagements by id, many at a time."""

from collections.abc import Iterable, Iterator
from typing import Any

from becausal.graph import engagements, predictions
from becausal.schema.access import Caller, Role
from becausal.schema.beliefs import Trait
from becausal.schema.engagements import Engagement
from becausal.schema.predictions import AccuracyRecord, Prediction
from becausal.workspace import Workspace


def get_parts(ws: Workspace, caller: Caller, ids: Iterable[str]) -> dict[str, Any]:
    """Outcomes and their changes, hypotheses, questions, implementations and reassessments."""
    caller.require(Role.READER)
    owners = engagements.holding(ws.db, ids)
    wholes = {each.id: each for each in owners.values()}.values()
    return {part.id: part for whole in wholes for part in _parts(whole) if part.id in owners}


def get_predictions(ws: Workspace, caller: Caller, ids: Iterable[str]) -> dict[str, Prediction]:
    caller.require(Role.READER)
    return predictions.by_ids(ws.db, ids)


def get_records(ws: Workspace, caller: Caller, ids: Iterable[str]) -> dict[str, AccuracyRecord]:
    caller.require(Role.READER)
    return predictions.records(ws.db, ids)


def get_traits(ws: Workspace, caller: Caller, ids: Iterable[str]) -> dict[str, Trait]:
    caller.require(Role.READER)
    return {trait.id: trait for trait in engagements.traits(ws.db, ids)}


def _parts(engagement: Engagement) -> Iterator[Any]:
    yield from (
        *engagement.outcomes,
        *engagement.outcome_changes,
        *engagement.hypotheses,
        *engagement.questions,
    )
    if done := engagement.implementation:
        yield from (done, *done.reassessments)
