"""How often the estimator's 95% interval excludes zero, with and without an effect.

    python benchmarks/impact.py [--series 500] [--harder]

Least squares with Newey-West errors is run on the same series, for comparison.
"""

import argparse
import datetime as dt
from dataclasses import dataclass

import numpy as np
from statsmodels.regression.linear_model import OLS

from becausal.reasoning.impact.estimator import estimate

START = dt.datetime(2025, 1, 1, tzinfo=dt.UTC)


@dataclass(frozen=True)
class Case:
    name: str
    before: int = 120
    after: int = 56
    memory: float = 0.5
    days_apart: float = 1
    missing: float = 0.0
    drift: float = 0.0
    ramp: int = 1


USUAL = Case("daily, 120 + 56, AR(1) 0.5")
HARDER = (
    Case("AR(1) 0.9", memory=0.9),
    Case("a random walk on top", drift=0.2),
    Case("a third of the days missing", missing=1 / 3),
    Case("an effect that takes 3 weeks to build", ramp=21),
    Case("daily, 28 + 14", before=28, after=14),
    Case("monthly, 36 + 12", before=36, after=12, days_apart=365.25 / 12),
    Case("yearly, 8 + 4", before=8, after=4, days_apart=365.25),
)


def simulated(case, seed, step):
    """The series, the date of the change and the true mean effect. The AR(1) noise has a deviation of 1."""
    random = np.random.default_rng(seed)
    count = case.before + case.after
    noise = random.normal(size=count)
    for index in range(1, count):
        noise[index] = case.memory * noise[index - 1] + np.sqrt(1 - case.memory**2) * noise[index]
    periods = np.arange(count)
    cycle = 7 if case.days_apart == 1 else 12 if case.days_apart < 40 else 1
    season = random.normal(scale=2, size=cycle)[periods % cycle]
    effect = step * np.clip((periods - case.before + 1) / case.ramp, 0, 1)
    walk = np.cumsum(random.normal(scale=case.drift, size=count))
    values = 100 + random.uniform(-0.05, 0.05) * periods + season + noise + walk + effect
    times = [START + dt.timedelta(days=14 + round(period * case.days_apart)) for period in range(count)]
    kept = random.random(count) >= case.missing
    series = [(at, float(value)) for at, value, keep in zip(times, values, kept, strict=True) if keep]
    return series, times[case.before], effect[case.before :][kept[case.before :]].mean()


def ours(series, since):
    found = estimate(series, since)
    return found.low, found.high


def newey_west(series, since):
    days = np.array([(at - START).days for at, _ in series])
    weekdays = [days % 7 == day for day in range(7)]
    design = np.column_stack([days, *weekdays, [at >= since for at, _ in series]]).astype(float)
    lags = int(4 * (len(days) / 100) ** (2 / 9))
    fitted = OLS([value for _, value in series], design).fit(cov_type="HAC", cov_kwds={"maxlags": lags})
    return tuple(fitted.conf_int()[-1])


def report(label, method, case, count):
    def intervals(step):
        drawn = (simulated(case, seed, step) for seed in range(count))
        return [(*method(series, since), truth) for series, since, truth in drawn]

    without, with_effect = intervals(0), intervals(2)
    false_alarms = np.mean([low > 0 or high < 0 for low, high, _ in without])
    power = np.mean([low > 0 for low, _, _ in with_effect])
    coverage = np.mean([low <= truth <= high for low, high, truth in with_effect])
    print(f"{label:40} {false_alarms:12.1%} {power:8.1%} {coverage:9.1%}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--series", type=int, default=500)
    parser.add_argument("--harder", action="store_true", help="Also try other kinds of series.")
    arguments = parser.parse_args()
    print(f"{'':40} {'false alarms':>12} {'power':>8} {'coverage':>9}")
    report(USUAL.name, ours, USUAL, arguments.series)
    report("the same, by Newey-West", newey_west, USUAL, arguments.series)
    for case in HARDER if arguments.harder else ():
        report(case.name, ours, case, arguments.series)


if __name__ == "__main__":
    main()
