"""Spans: the timed steps of a run. Attributes hold counts, ids and names, never a document's text."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import UTC, datetime

from becausal.runtime import metrics, tracing
from becausal.runtime.tracing import Attribute
from becausal.schema.base import new_id

__all__ = ["Attribute", "Span", "collecting_spans", "span"]


@dataclass
class Span:
    name: str
    parent_id: str | None
    attributes: dict[str, Attribute]
    id: str = field(default_factory=lambda: new_id("span"))
    started_at: datetime = field(default_factory=lambda: datetime.now(UTC))
    seconds: float = 0.0
    error: str | None = None

    def note(self, **attributes: Attribute) -> None:
        self.attributes.update(attributes)


_finished: ContextVar[list[Span] | None] = ContextVar("finished_spans", default=None)
_open: ContextVar[Span | None] = ContextVar("open_span", default=None)


@contextmanager
def span(name: str, **attributes: Attribute) -> Iterator[Span]:
    """Time a step. It is traced and counted wherever it is, but stored only within a run."""
    parent = _open.get()
    step = Span(name, parent.id if parent else None, attributes)
    token, began = _open.set(step), time.perf_counter()
    try:
        with tracing.traced(name) as exported:
            try:
                yield step
            finally:
                tracing.annotate(exported, step.attributes)
    except BaseException as error:
        step.error = type(error).__name__
        raise
    finally:
        step.seconds = time.perf_counter() - began
        _open.reset(token)
        metrics.count_step(name, step.attributes, failed=step.error is not None)
        if (finished := _finished.get()) is not None:
            finished.append(step)


@contextmanager
def collecting_spans() -> Iterator[list[Span]]:
    """Gather the spans that end inside the block, children before their parents."""
    spans: list[Span] = []
    collector, parent = _finished.set(spans), _open.set(None)
    try:
        yield spans
    finally:
        _open.reset(parent)
        _finished.reset(collector)
