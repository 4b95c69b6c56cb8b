"""A small engagement, and signals for it."""

import datetime as dt
import random

import yaml

from becausal.reasoning.engagements import drafts, keeping
from becausal.schema.signals import in_utc

OPENED = dt.date(2026, 1, 5)
START = dt.date(2026, 1, 12)
SPEED = {
    "name": "speed",
    "importance": 9,
    "satisfaction": 3,
    "metric": "speed",
    "direction": "up",
    "benchmark": 160,
}
FAULTS = {
    "name": "faults",
    "importance": 6,
    "satisfaction": 7,
    "metric": "faults",
    "direction": "down",
    "threshold": 12,
}


def hypothesis(name, *, expects, **fields):
    listed = [
        {"outcome": outcome, "points": points, "confidence": 0.8} for outcome, points in expects.items()
    ]
    return {
        "name": name,
        "title": name.capitalize(),
        "expects": listed,
        "complexity": "low",
        "risk": "low",
        **fields,
    }


def definition(**fields):
    usual = {
        "title": "Bake more",
        "domain": "bakery",
        "outcomes": [SPEED, FAULTS],
        "hypotheses": [
            hypothesis("hotter ovens", expects={"speed": 3}, tags=["haste"]),
            hypothesis("second inspector", expects={"faults": 2}),
        ],
    }
    return yaml.safe_dump(usual | fields)


def engagement(**fields):
    return drafts.identified(
        drafts.redrawn(keeping.blank("cora", OPENED), drafts.read_draft(definition(**fields)))
    )


def series(before, after, *, days_before=60, days_after=35, slope=0.0, noise=0.01):
    """Daily values that step from `before` to `after` on START."""
    chance = random.Random(7)
    return [
        (
            in_utc(START + dt.timedelta(days=day)),
            (after if day >= 0 else before) + slope * day + chance.gauss(0, noise * before),
        )
        for day in range(-days_before, days_after)
    ]
