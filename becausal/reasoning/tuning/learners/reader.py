"""Reviewers' rulings recalibrate the confidence of the claim reader."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from becausal.graph import ratings
from becausal.reasoning.tuning.fitting import Judged, confidence_score, fit_calibration
from becausal.reasoning.tuning.learners.base import Learner
from becausal.schema.tuning import READER, Setup, TuneRequest
from becausal.workspace.job import Job


class ReaderLearner(Learner[Judged]):
    """A task is one independent source, since the claims of one text are right or wrong together."""

    name = READER
    description = "The claim reader's confidence, from rulings on edges."
    gathering = "accept or reject more edges, with `becausal model edge`"

    def shipped(self) -> Setup:
        return Setup(target=READER, basis=self.ws.reader.name, weights={"slope": 1.0, "shift": 0.0})

    def tasks(self, since: datetime | None = None) -> dict[str, Judged]:
        judged = ratings.judged_claims(self.ws.db, self.ws.reader.name)
        by_source = defaultdict(list)
        for claim in sorted(judged, key=lambda claim: claim.at, reverse=True):
            if since is None or claim.at > since:
                by_source[claim.source].append((claim.confidence, claim.right))
        return dict(by_source)

    def fit(self, job: Job, tasks: Sequence[Judged], request: TuneRequest) -> Setup:
        weights = fit_calibration([claim for task in tasks for claim in task])
        return self.shipped().model_copy(update={"weights": weights})

    def score(self, job: Job, setup: Setup, task: Judged) -> float:
        return confidence_score(task, **setup.weights)
