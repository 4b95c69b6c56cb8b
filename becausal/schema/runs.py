"""A run is one piece of work that outlives the request that asked for it.

    queued ─▶ running ─▶ succeeded | failed | cancelled

A lapsed lease sends a running run back to the queue, and a retry does so for a failed or cancelled one.
Each return takes the next attempt number, and only the current attempt may write.
"""

from datetime import datetime
from enum import StrEnum
from typing import Any

from becausal.schema.access import Caller, Role
from becausal.schema.base import Value
from becausal.schema.errors import Unavailable, error_from

Json = dict[str, Any]


class RunState(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    SUCCEEDED = "succeeded"
    FAILED = "failed"
    CANCELLED = "cancelled"

    @property
    def is_final(self) -> bool:
        return self not in (RunState.QUEUED, RunState.RUNNING)


class Run(Value):
    id: str
    kind: str
    state: RunState
    caller: str
    role: Role
    attempt: int
    created_at: datetime
    finished_at: datetime | None = None
    step: str | None = None
    done: int | None = None
    total: int | None = None
    item_count: int = 0
    failure_count: int = 0
    """How many of its items hold an `error`."""
    result: Json | None = None
    error: str | None = None
    error_code: str | None = None

    @property
    def requester(self) -> Caller:
        return Caller(name=self.caller, role=self.role)

    def result_or_raise(self) -> Json:
        if not self.state.is_final:
            raise Unavailable(f"Run {self.id} was interrupted, and a worker will finish it; try again.")
        if self.state is not RunState.SUCCEEDED:
            raise error_from(self.error_code, self.error or f"Run {self.id} is {self.state}.")
        return self.result or {}


class RunFilter(Value):
    kind: str | None = None
    state: RunState | None = None
    needs_attention: bool = False
    """Only runs that have not succeeded, or not in every item."""


class StoredSpan(Value):
    id: str
    parent_id: str | None
    name: str
    attempt: int
    started_at: datetime
    seconds: float
    attributes: Json
    error: str | None = None
