"""How often policies find a planted pattern or drift, and how often they find one in noise.

python -m benchmarks.policy_learning [HISTORIES]
"""

import sys

from becausal.reasoning.policies.anomalies import find_anomalies
from becausal.reasoning.policies.conduct import judge
from becausal.reasoning.policies.drift import find_drift
from becausal.reasoning.policies.patterns import find_patterns
from becausal.reasoning.policies.rules import Rulebook
from tests.policies.histories import history, planted, policy

_FIRST_SEED = 10_000
"""Past those that the tests use."""
POLICY = policy()


def segments(cases):
    return [pattern.segment for pattern in find_patterns(Rulebook(POLICY.definition), cases)]


def deviations(cases):
    judged = judge([POLICY], cases)
    return [
        each.measure for each in (*find_drift(judged, [], POLICY.definition.fields), *find_anomalies(judged))
    ]


def main(count):
    seeds = range(_FIRST_SEED, _FIRST_SEED + count)
    for size, rate in ((100, 0.15), (300, 0.05), (300, 0.3), (1000, 0.1)):
        noise = [history(seed, size, rate) for seed in seeds]
        proposed, alerted = (sum(bool(find(cases)) for cases in noise) for find in (segments, deviations))
        print(f"noise, {size} at {rate:.0%} exceptions: {proposed} proposals, {alerted} alerts in {count}")
    for exceptions, rate in ((15, 0.01), (15, 0.03), (15, 0.06), (15, 0.1), (10, 0.01)):
        found = [segments(planted(seed, exceptions, rate=rate)) for seed in seeds]
        exact = found.count(['industry == "healthcare"'])
        other = count - exact - found.count([])
        print(f"{exceptions} planted in 300, {rate:.0%} elsewhere: {exact} exact, {other} other in {count}")
    for later in (0.2, 0.3):
        rising = (history(seed, 600, lambda _, day, to=later: to if day > 120 else 0.05) for seed in seeds)
        seen = sum("exception_rate" in deviations(cases) for cases in rising)
        print(f"exceptions rise from 5% to {later:.0%} for the last third of 600: {seen} found in {count}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 100)
