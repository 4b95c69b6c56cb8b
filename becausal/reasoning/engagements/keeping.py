"""What every command on an engagement begins with: finding it, locking it, and settling the day."""

import datetime as dt

from becausal.graph import engagements
from becausal.graph.database import Reads
from becausal.graph.ledger import Change
from becausal.reasoning.engagements.drafts import as_written, checked_draft, identified
from becausal.reasoning.signals.metrics import ensure_metric
from becausal.schema.base import new_id
from becausal.schema.engagements import Engagement, Implementation, Outcome
from becausal.schema.errors import Conflict, InvalidInput, NotFound

_EARLIEST = dt.date(1900, 1, 1)
LONGEST_TEXT = 4000


def find(db: Reads, engagement_id: str) -> Engagement:
    if engagement := engagements.by_ids(db, [engagement_id]).get(engagement_id):
        return engagement
    raise NotFound(f"No engagement has the id {engagement_id[:80]!r}; see `becausal engagement list`.")


def locked(tx: Change, engagement_id: str) -> Engagement:
    engagements.lock(tx, engagement_id)
    return find(tx, engagement_id)


def still_open(engagement: Engagement) -> Engagement:
    if done := engagement.implementation:
        raise Conflict(
            f"“{done.hypothesis}” was chosen on {done.chosen_on}, which froze this engagement; "
            f"follow it with `becausal engagement start --follows {engagement.id}`."
        )
    return engagement


def implementation_of(engagement: Engagement) -> Implementation:
    if engagement.implementation is None:
        raise Conflict(
            f"No hypothesis has been chosen yet; see `becausal engagement choose {engagement.id}`."
        )
    return engagement.implementation


def day_of(now: dt.datetime, on: dt.date | None, earliest: dt.date = _EARLIEST, since: str = "") -> dt.date:
    """Today, or a past day. Tomorrow is allowed too, as it is today somewhere."""
    if on is None:
        return max(now.date(), earliest)
    if on > now.date() + dt.timedelta(days=1):
        raise InvalidInput(f"{on} is in the future; give today's date or an earlier one.")
    if on < earliest:
        raise InvalidInput(
            f"{on} is before {earliest}{f', when {since}' if since else ''}; give a later date."
        )
    return on


def checked_text(text: str, what: str) -> str:
    if not 0 < len(text.strip()) <= LONGEST_TEXT:
        raise InvalidInput(f"{what} needs 1 to {LONGEST_TEXT:,} characters.")
    return text.strip()


def blank(owner: str, opened_on: dt.date) -> Engagement:
    return Engagement(id=new_id("engagement"), title="", owner=owner, opened_on=opened_on)


def prepared(tx: Change, engagement: Engagement) -> Engagement:
    """Checked as a file would be, with its metrics made and its parts given ids."""
    checked_draft(as_written(engagement))

    def with_metric(outcome: Outcome) -> Outcome:
        metric = outcome.metric and ensure_metric(tx, outcome.metric, outcome.unit, outcome.direction)
        return outcome.model_copy(update={"metric": metric.name, "unit": metric.unit}) if metric else outcome

    return identified(
        engagement.model_copy(update={"outcomes": tuple(map(with_metric, engagement.outcomes))})
    )


def end_of(day: dt.date, now: dt.datetime) -> dt.datetime:
    """When something that is known only by its day is taken to have happened."""
    return now if day >= now.date() else dt.datetime.combine(day, dt.time(23, 59, 59), dt.UTC)
