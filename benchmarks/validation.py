"""How often `model validate` is wrong on simulated data. Needs the pywhy extra.

python benchmarks/validation.py
"""

from itertools import pairwise

import numpy as np

from becausal.reasoning.validation.independence import check_independencies
from becausal.reasoning.validation.regression import Regression
from becausal.reasoning.validation.sample import Kind, Measure, Sample
from becausal.reasoning.validation.structure import Structure
from becausal.schema.worldmodel import Edge, ModelVariable, Scope, WorldModel

TABLES = 200
ROWS = 120


def sample_of(columns, dated=False):
    measures = {name: Measure(values[:, None], Kind.NUMBER) for name, values in columns.items()}
    return Sample(measures, np.arange(float(ROWS))[:, None] if dated else None, dated)


def covers(sample, truth, held=()):
    low, high = Regression(sample.compare("x", "y", held)).interval()
    return low <= truth <= high


def confounded(noise):
    x = noise[0] + noise[1]
    return covers(sample_of({"z": noise[0], "x": x, "y": 2 * x - 3 * noise[0] + x * noise[2]}), 2, ["z"])


def wandering(noise):
    return covers(sample_of(dict(zip("xy", noise[:2].cumsum(axis=1), strict=True)), dated=True), 0)


def chain_fails(noise, shortcut):
    columns = dict(zip("abcdef", noise.cumsum(axis=0), strict=True))
    columns["f"] = columns["f"] + shortcut * columns["a"]
    model = WorldModel(
        scope=Scope(domain="chain"),
        variables=[ModelVariable(name=name) for name in columns],
        edges=[Edge(cause=cause, effect=effect) for cause, effect in pairwise(columns)],
    )
    tests, _ = check_independencies(sample_of(columns), Structure(model, columns), lambda: None)
    return any(test.violated for test in tests)


CASES = {
    "the interval holds the true slope, with a confounder and uneven noise": confounded,
    "the interval holds zero for two random walks, dated": wandering,
    "a true chain of six fails any independence": lambda noise: chain_fails(noise, 0),
    "the chain fails one when it lacks an edge of slope 0.5": lambda noise: chain_fails(noise, 0.5),
}

if __name__ == "__main__":
    for title, case in CASES.items():
        noises = np.random.default_rng(0).normal(size=(TABLES, 6, ROWS))
        print(f"{np.mean([case(noise) for noise in noises]):6.1%}  {title}", flush=True)
