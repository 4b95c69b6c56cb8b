"""Ratings, and the precedents that decisions say they followed, tune how precedents are ranked."""

from collections.abc import Sequence
from datetime import datetime
from statistics import fmean

import numpy as np

from becausal.graph import ratings
from becausal.reasoning.precedents.scoring import DEFAULT_WEIGHTS, WEIGHTS_BASIS, Candidate
from becausal.reasoning.precedents.search import candidates, find_precedents
from becausal.reasoning.tuning.fitting import RANKS_SCORED, Weights, climb, ranking_score
from becausal.reasoning.tuning.learners.base import (
    MOST_RATINGS_READ,
    Learner,
    RatedQuery,
    key_of,
    rated_queries,
)
from becausal.runtime.trials import trying
from becausal.schema.precedents import PrecedentFilter, PrecedentRequest
from becausal.schema.rewards import RatingKind
from becausal.schema.tuning import PRECEDENTS, Setup, TuneRequest
from becausal.workspace.job import Job

_TIMES_SHIPPED = (0, 0.25, 0.5, 1, 1.5, 2, 3)
_LONGEST_CASE = 2000


class _Pool:
    """A case's candidates, fetched once and ranked under each set of weights."""

    def __init__(self, found: Sequence[Candidate], names: Sequence[str]) -> None:
        ordered = sorted(found, key=lambda each: each.key)
        self._ids, self._names = [each.id for each in ordered], names
        rows = [[each.features.get(name, 0.0) for name in names] for each in ordered]
        self._features = np.array(rows).reshape(len(rows), len(names))

    def ranking(self, weights: Weights) -> list[str]:
        scores = self._features @ [weights[name] for name in self._names]
        return [self._ids[place] for place in np.argsort(-scores, kind="stable")[:RANKS_SCORED]]


class PrecedentLearner(Learner[RatedQuery]):
    name = PRECEDENTS
    description = (
        "The weights that rank precedents, from ratings and from the precedents that decisions followed."
    )
    gathering = "rate more precedents, with `becausal rate DECISION good --precedents TEXT`"

    def shipped(self) -> Setup:
        return Setup(target=PRECEDENTS, basis=WEIGHTS_BASIS, weights=DEFAULT_WEIGHTS.model_dump())

    def tasks(self, since: datetime | None = None) -> dict[str, RatedQuery]:
        """Each case is ranked among the decisions that there were at the time."""
        tasks = rated_queries(ratings.latest(self.ws.db, RatingKind.PRECEDENT, MOST_RATINGS_READ), since)
        for each in ratings.followings(self.ws.db, since, 2 * self.most_tasks):
            case = RatedQuery(each.case[:_LONGEST_CASE], dict.fromkeys(each.followed, True), each.decided_at)
            tasks.setdefault(key_of(case.text), case)
        return tasks

    def fit(self, job: Job, tasks: Sequence[RatedQuery], request: TuneRequest) -> Setup:
        shipped, pools = self.shipped().weights, []
        for done, task in enumerate(tasks):
            job.progress("learning", done, len(tasks))
            pools.append((_Pool(candidates(self.ws, job.caller, _request(task)), list(shipped)), task.rated))

        def mean_score(weights: Weights) -> float:
            return fmean(ranking_score(pool.ranking(weights), rated) for pool, rated in pools)

        choices = {
            name: [round(weight * times, 3) for times in _TIMES_SHIPPED] for name, weight in shipped.items()
        }
        current = self.current()
        return current.model_copy(update={"weights": climb(current.weights, choices, mean_score)})

    def score(self, job: Job, setup: Setup, task: RatedQuery) -> float:
        with trying(setup):
            found = find_precedents(self.ws, job.caller, _request(task))
        return ranking_score([each.id for each in found.precedents], task.rated)


def _request(task: RatedQuery) -> PrecedentRequest:
    return PrecedentRequest(text=task.text, top=RANKS_SCORED, filter=PrecedentFilter(before=task.at))
