"""Ratings of search results tune how keywords and meaning are weighed against each other."""

from collections.abc import Sequence
from datetime import datetime
from statistics import fmean
from typing import NamedTuple

from becausal.graph import ratings
from becausal.graph.search import Scope
from becausal.reasoning.retrieval.fusion import KEYWORD_SHARE, Entry, fused, varied
from becausal.reasoning.retrieval.pipelines import entry_of
from becausal.reasoning.retrieval.search import search
from becausal.reasoning.retrieval.store import FEWEST_CANDIDATES, Neo4jDocumentStore, keyword_scores
from becausal.reasoning.tuning.fitting import RANKS_SCORED, Weights, climb, ranking_score
from becausal.reasoning.tuning.learners.base import MOST_RATINGS_READ, Learner, RatedQuery, rated_queries
from becausal.runtime.trials import trying
from becausal.schema.retrieval import Route, SearchRequest
from becausal.schema.rewards import RatingKind
from becausal.schema.tuning import RETRIEVAL, Setup, TuneRequest
from becausal.workspace.job import Job

_SHARES = [tenths / 10 for tenths in range(1, 10)]
"""Neither half of the search is ever switched off."""


class _Pool(NamedTuple):
    """A query's candidates, fetched once and ranked under each share."""

    entries: list[Entry]
    keyword_scores: list[float]
    documents: list[str]

    def ranking(self, keyword_share: float) -> list[str]:
        scores = fused(
            [entry.similarity for entry in self.entries], self.keyword_scores, keyword_share
        ).tolist()
        order = sorted(range(len(scores)), key=lambda position: -scores[position])
        kept = varied([self.entries[position]._replace(score=scores[position]) for position in order])
        return [self.documents[order[place]] for place in kept[:RANKS_SCORED]]


class RetrievalLearner(Learner[RatedQuery]):
    name = RETRIEVAL
    description = "The weight of keywords against meaning in search, from ratings of its results."
    gathering = "rate the results of more searches, with `becausal rate DOCUMENT good --search TEXT`"

    def shipped(self) -> Setup:
        return Setup(target=RETRIEVAL, basis=self.ws.embedder.name, weights={"keyword_share": KEYWORD_SHARE})

    def tasks(self, since: datetime | None = None) -> dict[str, RatedQuery]:
        return rated_queries(ratings.latest(self.ws.db, RatingKind.SEARCH, MOST_RATINGS_READ), since)

    def fit(self, job: Job, tasks: Sequence[RatedQuery], request: TuneRequest) -> Setup:
        pools = []
        for done, task in enumerate(tasks):
            job.progress("learning", done, len(tasks))
            pools.append((self._pool(task.text), task.rated))

        def mean_score(weights: Weights) -> float:
            return fmean(ranking_score(pool.ranking(**weights), rated) for pool, rated in pools)

        current = self.current()
        return current.model_copy(
            update={"weights": climb(current.weights, {"keyword_share": _SHARES}, mean_score)}
        )

    def score(self, job: Job, setup: Setup, task: RatedQuery) -> float:
        """By the search that users get."""
        with trying(setup):
            found = search(
                self.ws, job.caller, SearchRequest(text=task.text, top=RANKS_SCORED, route=Route.BROAD)
            )
        return ranking_score(self._documents([quote.version_id for quote in found.evidence]), task.rated)

    def _pool(self, text: str) -> _Pool:
        [vector] = self.ws.embedder.embed_queries([text])
        found = Neo4jDocumentStore(self.ws.db).hybrid(text, lambda _: vector, Scope(), RANKS_SCORED)
        matched = {each.id: score for each in found if (score := each.meta["keyword_score"]) is not None}
        return _Pool(
            [entry_of(each) for each in found],
            keyword_scores([each.id for each in found], matched, FEWEST_CANDIDATES),
            self._documents([each.meta["version_id"] for each in found]),
        )

    def _documents(self, version_ids: Sequence[str]) -> list[str]:
        documents = ratings.documents_of(self.ws.db, set(version_ids))
        return [documents[version] for version in version_ids]
