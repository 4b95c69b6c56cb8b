"""What every target supplies: its tasks, a way to learn from them, and a way to score a set-up."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Generic, NamedTuple, TypeVar

from becausal.graph import setups
from becausal.reasoning.retrieval.words import stems
from becausal.reasoning.tuning.gate import is_held_out
from becausal.schema.errors import InvalidInput
from becausal.schema.rewards import Rating
from becausal.schema.tuning import Setup, TuneRequest
from becausal.workspace import Workspace
from becausal.workspace.job import Job

Task = TypeVar("Task")

MOST_RATINGS_READ = 20_000


class Learner(ABC, Generic[Task]):
    name: str
    description: str
    gathering: str
    """How to come by more tasks."""
    most_tasks = 500
    """On each side of the split."""

    def __init__(self, ws: Workspace) -> None:
        self.ws = ws

    @abstractmethod
    def shipped(self) -> Setup: ...

    @abstractmethod
    def tasks(self, since: datetime | None = None) -> dict[str, Task]:
        """The newest first, by a key that tasks too much alike to be split have in common."""

    @abstractmethod
    def fit(self, job: Job, tasks: Sequence[Task], request: TuneRequest) -> Setup: ...

    @abstractmethod
    def score(self, job: Job, setup: Setup, task: Task) -> float: ...

    def engine(self, request: TuneRequest) -> str:
        return "keyless"

    def require_means(self, request: TuneRequest) -> None:
        """Refuse a request that this server cannot meet."""
        if request.instructions is not None:
            raise InvalidInput(f"{self.name} is no prompt, so it takes no instructions; leave them out.")

    def current(self) -> Setup:
        return self.or_shipped(setups.applying(self.ws.db, self.name))

    def or_shipped(self, setup: Setup | None) -> Setup:
        shipped = self.shipped()
        return setup if setup and setup.basis == shipped.basis else shipped

    def split(self) -> tuple[list[Task], list[Task]]:
        """Those to learn from, and those held out."""
        tasks = self.tasks().items()
        seen, unseen = ([task for key, task in tasks if is_held_out(key) is side] for side in (False, True))
        return seen[: self.most_tasks], unseen[: self.most_tasks]


class RatedQuery(NamedTuple):
    text: str
    rated: dict[str, bool]
    """Whether each result, by id, was good."""
    at: datetime
    """When it was asked, or last rated."""


def key_of(text: str) -> str:
    """Case, punctuation, word order and small words make no new task."""
    return " ".join(sorted(set(stems(text))))


def rated_queries(ratings: Iterable[Rating], since: datetime | None) -> dict[str, RatedQuery]:
    """Raters who disagree on a result go by the majority, and a tie leaves it unrated."""
    latest: dict[str, tuple[str, datetime]] = {}
    votes: defaultdict[str, defaultdict[str, int]] = defaultdict(lambda: defaultdict(int))
    for rating in ratings:
        if rating.query and (since is None or rating.rated_at > since):
            latest.setdefault(key := key_of(rating.query), (rating.query, rating.rated_at))
            votes[key][rating.subject] += 1 if rating.good else -1
    rated = {key: {result: net > 0 for result, net in each.items() if net} for key, each in votes.items()}
    return {key: RatedQuery(latest[key][0], each, latest[key][1]) for key, each in rated.items() if each}
