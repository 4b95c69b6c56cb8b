"""What a run's spans say of how it was done."""

from collections.abc import Sequence

from becausal.runtime.telemetry import Span
from becausal.schema.runs import Json, StoredSpan

Spans = Sequence[Span | StoredSpan]


def done(spans: Spans) -> list[str]:
    sound = [(span.started_at, span.name) for span in spans if span.error is None]
    return [name for _, name in sorted(sound, key=lambda step: step[0])]


def noted(spans: Spans, name: str) -> list[Json]:
    """The attributes of each span of that name."""
    return [span.attributes for span in spans if span.name == name]
