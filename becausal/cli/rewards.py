"""How a reward is asked for and shown."""

from typing import Any

from becausal.schema.rewards import PART_WEIGHTS

REWARD_FIELDS = f"reward {{ total {' '.join(PART_WEIGHTS)} notes }}"


def with_reward(run: dict[str, Any]) -> dict[str, Any]:
    """`reward` becomes one number, and its parts `breakdown`."""
    parts = dict(run["reward"] or {})
    return run | {"reward": parts.pop("total", None), "breakdown": parts or None}


def figure(value: float | None, places: int = 2) -> str:
    return "" if value is None else f"{value:.{places}f}"
