"""Where a nudge stands in the queue, and when it is delivered."""

import datetime as dt

from becausal.ingest.sources.connections import next_time
from becausal.schema.nudges import NudgeContent, NudgeDraft, Timing, Urgency

_USUAL_TIMING = {
    Urgency.CRITICAL: Timing.AT_ONCE,
    Urgency.HIGH: Timing.AT_ONCE,
    Urgency.MEDIUM: Timing.NEXT_VISIT,
    Urgency.LOW: Timing.SCHEDULED,
}
_HALFWAY_GAIN = 5


def priority_of(content: NudgeContent) -> float:
    """The whole part is its urgency, from 1 to 4. The fraction grows with the gain that can be expected."""
    gain = sum(max(each.projected - each.current, 0) * each.confidence for each in content.projected_impact)
    expected = content.confidence * (1 + gain)
    return list(Urgency).index(content.urgency) + 1 + round(0.99 * expected / (expected + _HALFWAY_GAIN), 3)


def timing_of(draft: NudgeDraft) -> Timing:
    return Timing.SCHEDULED if draft.deliver_at else draft.timing or _USUAL_TIMING[draft.content.urgency]


def delivery_window(draft: NudgeDraft, at: dt.datetime, schedule: str) -> tuple[dt.datetime, dt.datetime]:
    """From when a visit shows it, and when it is delivered without one."""
    timing = timing_of(draft)
    if timing is Timing.AT_ONCE:
        return at, at
    scheduled = draft.deliver_at or next_time(schedule, at)
    return (at if timing is Timing.NEXT_VISIT else scheduled), scheduled
