"""What a capability writes to have work done as a run, and what that work is handed."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from pydantic import BaseModel

from becausal.graph import runs
from becausal.graph.database import Row, Transaction
from becausal.graph.ledger import Change
from becausal.runtime.telemetry import span
from becausal.schema.runs import Json, Run
from becausal.workspace import Workspace

T = TypeVar("T")
Request = TypeVar("Request", bound=BaseModel)

_SECONDS_BETWEEN_PROGRESS = 0.5


class Superseded(BaseException):
    """The run was cancelled, timed out or given to another worker. No handler of errors should catch this."""


@dataclass(frozen=True)
class JobKind(Generic[Request]):
    """After a crash `work` is called again, so it must skip, or harmlessly repeat, what it has committed.

    Its request, result and items are kept for good: they hold ids and counts, never a document's words.
    """

    name: str
    request: type[Request]
    work: Callable[["Job", Request], Json]
    timeout_seconds: float | None = None
    afterwards: Callable[[Workspace, Run], object] | None = None
    """Called once it has succeeded and its spans are stored. A crash may skip it."""


@dataclass(frozen=True)
class Duty:
    """Looks for what has come due, once a minute. Two workers may both call it, so it acts by unique keys."""

    name: str
    work: Callable[[Workspace], object]


class Job:
    """One attempt at a run. Its writes commit only while this attempt still owns the run."""

    def __init__(self, ws: Workspace, run: Run, checkpoint: Json) -> None:
        self.ws = ws
        self.run = run
        self.caller = run.requester
        self._checkpoint = checkpoint
        self._reported_at = 0.0
        self._step: str | None = None

    def change(
        self,
        action: str,
        work: Callable[[Change], T],
        *,
        item: Callable[[T], tuple[str, Json]] | None = None,
        once: str | None = None,
    ) -> T:
        """Like `Workspace.change`. `item` gives the key and content of a piece to report with it.

        With `once`, the result (which must be JSON) is saved under that name in the same transaction,
        and a resumed run gets it back without doing the work again.
        """
        if once in self._checkpoint:
            saved: T = self._checkpoint[once]
            return saved

        def fenced(tx: Change) -> T:
            result = work(tx)
            tx.about(self.run.id)
            changes = {"checkpoint": self._checkpoint | {once: result}} if once else {}
            self.hold(tx.transaction, changes, [item(result)] if item else [])
            return result

        result = self.ws.change(self.caller, action, fenced)
        if once:
            self._checkpoint[once] = result
        return result

    def step(self, name: str, work: Callable[[], T]) -> T:
        """Do a step once, as a span. Its result (which must be JSON) is saved for a resumed run."""
        if name not in self._checkpoint:
            self.progress(name)
            with span(name):
                self._checkpoint[name] = work()
            self.ws.db.write(lambda tx: self.hold(tx, {"checkpoint": self._checkpoint}))
        saved: T = self._checkpoint[name]
        return saved

    def progress(self, step: str, done: int | None = None, total: int | None = None) -> None:
        """Tell watchers where the work is. It is also where a cancelled run stops, so call it often."""
        if step == self._step and time.monotonic() - self._reported_at < _SECONDS_BETWEEN_PROGRESS:
            return
        self._step, self._reported_at = step, time.monotonic()
        self.ws.db.write(lambda tx: self.hold(tx, {"step": step, "done": done, "total": total}))

    def stop_if_superseded(self) -> None:
        self.ws.db.write(lambda tx: self.hold(tx, {}))

    def report(self, items: Sequence[tuple[str, Json]]) -> None:
        """Record finished pieces that changed nothing, each as its key and content."""
        if items:
            self.ws.db.write(lambda tx: self.hold(tx, {}, items))

    def reported_keys(self) -> set[str]:
        return runs.item_keys(self.ws.db, self.run.id)

    def reported_items(self) -> list[Json]:
        return runs.items(self.ws.db, self.run.id, 0, len(self.reported_keys()))

    def hold(self, tx: Transaction, changes: Row, items: Sequence[tuple[str, Json]] = ()) -> Run:
        held = runs.hold(tx, self.run, self.ws.settings.lease_seconds, changes, items)
        if held is None:
            raise Superseded(self.run.id)
        return held
