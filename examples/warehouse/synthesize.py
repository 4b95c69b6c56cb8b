"""Makes a case's synthetic_signals.csv from its weekly_means.yaml. No value in it was ever measured."""

import csv
import datetime as dt
import random
import sys
from pathlib import Path
from statistics import fmean
from typing import Any

import yaml


def daily(metric: dict[str, Any], weeks_before: int, chance: random.Random) -> list[float | None]:
    """Each week has exactly its mean. With no level `before`, there is no history."""
    rise = metric.get("rise_before", 0)
    earlier = (
        [metric["before"] - rise * back for back in range(weeks_before)][::-1] if "before" in metric else []
    )
    values: list[float | None] = [None] * 7 * (weeks_before - len(earlier))
    for mean in [*earlier, *metric["weeks"]]:
        noise = [chance.gauss(0, metric["noise"]) for _ in range(7)]
        values += [round(mean + each - fmean(noise), 2) for each in noise]
    return values


def write(case: Path) -> None:
    plan = yaml.safe_load((case / "weekly_means.yaml").read_text(encoding="utf-8"))
    chance = random.Random(1)
    columns = {name: daily(metric, plan["weeks_before"], chance) for name, metric in plan["metrics"].items()}
    first = plan["rollout"] - dt.timedelta(weeks=plan["weeks_before"])
    with (case / "synthetic_signals.csv").open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(["date", *columns])
        for offset, row in enumerate(zip(*columns.values(), strict=True)):
            table.writerow([first + dt.timedelta(days=offset), *row])


if __name__ == "__main__":
    write(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent)
