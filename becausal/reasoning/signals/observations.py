"""Signals in words."""

import datetime as dt

from becausal.graph import alerts
from becausal.graph.ledger import Change
from becausal.schema.base import stable_id
from becausal.schema.errors import InvalidInput, NotFound
from becausal.schema.signals import LONGEST_OBSERVATION, Observation, in_utc


def observe(tx: Change, about: str, text: str, at: dt.date | dt.datetime) -> Observation:
    """`about` is the id of a metric, an implementation or an engagement. Repeating it changes nothing."""
    text, moment = text.strip(), in_utc(at)
    if not 0 < len(text) <= LONGEST_OBSERVATION:
        raise InvalidInput(
            f"An observation has 1 to {LONGEST_OBSERVATION:,} characters; ingest a longer text."
        )
    key = stable_id("observation", about, text, moment.isoformat(), tx.actor)
    observation = Observation(id=key, text=text, at=moment, observed_by=tx.actor, about=about)
    if not alerts.add_observation(tx, observation):
        raise NotFound(f"No metric, implementation or engagement has the id {about[:80]}; check it.")
    tx.about(key, about)
    return observation
