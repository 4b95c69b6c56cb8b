"""One learner for each thing that can be tuned."""

from typing import Any

from becausal.reasoning.tuning.learners.base import Learner
from becausal.reasoning.tuning.learners.precedents import PrecedentLearner
from becausal.reasoning.tuning.learners.prompts import CoordinatorLearner
from becausal.reasoning.tuning.learners.reader import ReaderLearner
from becausal.reasoning.tuning.learners.retrieval import RetrievalLearner
from becausal.reasoning.tuning.learners.writing import WritingLearner
from becausal.schema.errors import NotFound
from becausal.workspace import Workspace


def learners(ws: Workspace) -> list[Learner[Any]]:
    return [
        ReaderLearner(ws),
        RetrievalLearner(ws),
        PrecedentLearner(ws),
        CoordinatorLearner(ws),
        WritingLearner(ws),
    ]


def learner_for(ws: Workspace, target: str) -> Learner[Any]:
    by_name = {learner.name: learner for learner in learners(ws)}
    if learner := by_name.get(target.strip().casefold()):
        return learner
    raise NotFound(f"{target[:80]!r} cannot be tuned; choose from {', '.join(by_name)}.")
