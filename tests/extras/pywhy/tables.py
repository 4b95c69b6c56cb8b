"""Seeded tables with known causes, and a short way to test a model against one."""

import numpy as np

from becausal.ingest.tables import read_table
from becausal.reasoning.validation.examination import examine
from becausal.schema.documents import ReadOptions
from becausal.schema.limits import Limits
from becausal.schema.validation import ColumnMatch, ValidationRequest
from becausal.schema.worldmodel import WorldModel
from tests.worldmodel.examples import edges, model_of


def noises(count, rows=600, seed=1):
    return np.random.default_rng(seed).normal(size=(count, rows))


def csv_of(columns, delimiter=","):
    def cell(value):
        return value if isinstance(value, str) else "" if np.isnan(value) else f"{value:.6f}"

    rows = [columns, *(map(cell, row) for row in zip(*columns.values(), strict=True))]
    return "\n".join(delimiter.join(row) for row in rows)


def shop(rows=600):
    """At the means, demand falls 1.5% for each 1% on the price; unadjusted, it seems to rise."""
    season, own, luck = noises(3, rows)
    price = 20 + 2 * season + own
    return {"season": season, "price": price, "demand": 500 - 15 * price + 50 * season + 5 * luck}


SHOP = ("season + price", "season + demand", "price - demand")


def examined(model, columns, pairs=None, **request):
    model = model if isinstance(model, WorldModel) else model_of(edges(*model), version="pricing-v1")
    table = read_table("data.csv", csv_of(columns).encode(), ReadOptions(), Limits())
    given = [ColumnMatch(variable=name, column=column) for name, column in (pairs or {}).items()]
    return examine(
        model, table, ValidationRequest(table="data.csv", columns=given, **request), lambda *_: None
    )


def estimate_of(report, cause, effect):
    [found] = [estimate for estimate in report.estimates if estimate.ends == (cause, effect)]
    return found


def reasons(report):
    return {(edge.cause, edge.effect): edge.reason for edge in report.untested}
